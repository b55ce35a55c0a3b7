import * as v from "valibot";
import type { Stages } from "../../engine/space/model.ts";
import { HEADER_ENTRY, unzipParts, zipParts } from "./archive.ts";
import { checkStages, decodeStages, encodeStages } from "./stages.ts";
import { checkIds, decodeCorpus, encodeCorpus, type Corpus } from "./documents.ts";
import { applyEdits, noEdits } from "./edits.ts";
import { decodeFiles } from "./files.ts";
import { decodeJson, encodeJson, getPart, type Parts } from "./parts.ts";
import {
  assertValid,
  withCorruptionMessage,
  FORMAT_VERSION,
  parseStored,
  migrateParts,
} from "./versions.ts";
import { ANONYMOUS_TITLE, addPlaceholderTexts, stripTexts } from "./without-texts.ts";
import type { Disclosure } from "./without-texts.ts";
import { parseProject, type Project } from "./project.ts";

/** The contents of a project file: the project, its corpus and its space. */
export interface ProjectFile {
  work: Project;
  view: string;
  corpus: Corpus;
  /** Computed from the documents with the project's edits applied. */
  stages: Stages;
  /** The source files of the corpus, as returned by `encodeFiles`. */
  files?: Parts;
}

const headerSchema = v.object({ hasTexts: v.boolean(), view: v.string(), work: v.unknown() });

/** `disclosure` applies only when `withTexts` is false. */
export async function packProject(
  projectFile: ProjectFile,
  withTexts: boolean,
  disclosure: Disclosure = {},
): Promise<Blob> {
  const { work, view, corpus, stages, files } = withTexts
    ? projectFile
    : redactProject(projectFile, disclosure);
  const header = { format: "lsa-explorer", version: FORMAT_VERSION, hasTexts: withTexts };
  return zipParts({
    [HEADER_ENTRY]: encodeJson({ ...header, view, work }),
    ...(await encodeCorpus(corpus)),
    ...(await encodeStages(stages)),
    ...files,
  });
}

/** Throws an `InputError` if `file` is corrupt, too large or has a newer format version. */
export function unpackProject(file: Blob): Promise<ProjectFile> {
  return withCorruptionMessage(async () => {
    const { parts: zipped, version } = await unzipParts(file);
    const header = parseStored(headerSchema, await decodeJson(zipped, HEADER_ENTRY), HEADER_ENTRY);
    const project = parseProject(header.work, version);
    const parts = await migrateParts(zipped, version);
    const corpus = await decodeCorpus(parts, version);
    checkIds(corpus.documents);
    const stages = await decodeStages(parts);
    checkStages(stages);
    const edited = applyEdits(corpus.documents, project.recipe.edits);
    const { columns } = stages.counts.matrix;
    const message = `the matrix has ${columns} columns, but the project has ${edited.length} documents`;
    assertValid(edited.length === columns, message);

    const projectFile = { work: project, view: header.view, corpus, stages };
    if (header.hasTexts) return { ...projectFile, files: await extractSourceFiles(parts) };
    const restored = addPlaceholderTexts({ documents: edited, stages });
    return { ...projectFile, corpus: { documents: restored.documents }, stages: restored.stages };
  });
}

async function extractSourceFiles(parts: Parts): Promise<Parts | undefined> {
  if (!("files.jsonl" in parts)) return undefined;
  await decodeFiles(parts);
  return { "files.jsonl": getPart(parts, "files.jsonl"), "files.bin": getPart(parts, "files.bin") };
}

/**
 * Builds the file from an allowlist, so that a field added to `Project` later is omitted by
 * default. `options` hold only numbers and fixed choices, which the URL shows too.
 */
function redactProject(
  { work: project, view, corpus, stages }: ProjectFile,
  disclosure: Disclosure,
): ProjectFile {
  const documents = applyEdits(corpus.documents, project.recipe.edits);
  const stripped = stripTexts({ documents, stages }, disclosure);
  const source = { kind: "files" as const, filesId: "", options: {}, lacksTexts: true };
  // These words are absent from the stored vocabulary, so a rebuild does not need the lists.
  const settings = { ...project.recipe.settings, extraStopWords: [], excludedTerms: [] };
  const title = disclosure.title ?? ANONYMOUS_TITLE;
  const recipe = { source, edits: noEdits, settings };
  const work = { title, recipe, selection: [], options: project.options, inputs: {} };
  return { work, view, corpus: { documents: stripped.documents }, stages: stripped.stages };
}
