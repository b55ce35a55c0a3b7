import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { CorpusDocument } from "../src/engine/text/document.ts";
import type { ExampleId } from "../src/examples/examples.ts";
import { loadExample } from "../src/examples/load-example.ts";
import { readCorpus, type InputFile } from "../src/formats/read-corpus.ts";

export const OPENSTAX = "openstax/docs.jsonl";

export interface OpenStaxParagraph {
  id: string;
  /** The book's title. */
  label: string;
  /** The section's id. */
  module: string;
  text: string;
}

export function readInputFile(...segments: string[]): InputFile {
  const path = join(...segments);
  return { name: basename(path), bytes: readFileSync(path) };
}

/** Reads the files at `paths` in `directory` as one corpus, with the default options. */
export async function readDocuments(
  directory: string,
  ...paths: string[]
): Promise<CorpusDocument[]> {
  return (await readCorpus(paths.map((path) => readInputFile(directory, path)))).documents;
}

export function readOpenStaxParagraphs(dataDirectory: string): OpenStaxParagraph[] {
  const lines = readFileSync(join(dataDirectory, OPENSTAX), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line) as OpenStaxParagraph);
}

/** Groups `paragraphs` by book and section, in order of first occurrence. */
export function groupSections(paragraphs: OpenStaxParagraph[]): OpenStaxParagraph[][] {
  return [...Map.groupBy(paragraphs, ({ label, module }) => `${label} ${module}`).values()];
}

export function readExampleDocuments(id: ExampleId): Promise<CorpusDocument[]> {
  return loadExample(id, (path) => readFile(`public/${path}`, "utf8"));
}
