import type { CorpusDocument } from "../engine/text/document.ts";
import { toDocuments, type ExampleSourceText } from "./example-file.ts";
import type { ExampleId } from "./examples.ts";
import { cosmonauts, nineTitles } from "./worked-examples.ts";

/** `fetchText` receives a site-relative path, such as "examples/moby-dick.json". */
export async function loadExample(
  id: ExampleId,
  fetchText: (path: string) => Promise<string>,
): Promise<CorpusDocument[]> {
  if (id === "nine-titles") return toDocuments(nineTitles);
  if (id === "cosmonauts") return toDocuments(cosmonauts);
  return toDocuments(JSON.parse(await fetchText(`examples/${id}.json`)) as ExampleSourceText[]);
}
