import { encodeCorpus, computeFingerprint } from "../formats/project/documents.ts";
import type { Parts } from "../formats/project/parts.ts";
import { unpackProject } from "../formats/project/project-file.ts";
import { encodeStages } from "../formats/project/stages.ts";
import type { Project } from "../formats/project/project.ts";

/** A validated project as Blobs, which pass between workers without being copied. */
interface ProjectArtifacts {
  project: Project;
  view: string;
  fingerprint: string;
  artifacts: { files?: Parts; documents: Parts; space: Parts };
}

export async function unpackArtifacts(file: Blob): Promise<ProjectArtifacts> {
  const { work: project, view, corpus, stages, files } = await unpackProject(file);
  // The read report offers to parse the files differently, so it is dropped if there are none.
  const documents = await encodeCorpus(files ? corpus : { documents: corpus.documents });
  const artifacts = { files, documents, space: await encodeStages(stages) };
  return { project, view, fingerprint: computeFingerprint(corpus.documents), artifacts };
}
