import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createLibraryCalls } from "../src/testing/library-calls.ts";
import type { BenchContext } from "./harness.ts";
import type { Measurement } from "./results.ts";
import { readInputFile } from "./data.ts";
import * as lsa from "../src/index.ts";

const EXPORTS: lsa.ExportRequest[] = [
  { format: "matrix-market" },
  { format: "svdlibc" },
  { format: "vocabulary" },
  { format: "python" },
  { format: "vectors-csv", side: "terms" },
  { format: "projector", side: "documents" },
  { format: "word2vec", side: "terms" },
];

/** The library's functions in Node, each called once, on news in Russian and then in nine languages. */
export async function benchLibrary({ dataDirectory }: BenchContext): Promise<Measurement[]> {
  if (!dataDirectory) return [];
  const directory = join(dataDirectory, "ntrex-parallel");
  const files = readdirSync(directory)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => readInputFile(directory, name));
  const measurements: Measurement[] = [];
  async function timeCall<Result>(name: string, call: () => Result): Promise<Awaited<Result>> {
    const start = performance.now();
    const result = await call();
    measurements.push({ name, value: performance.now() - start, unit: "ms" });
    return result;
  }

  for (const file of files.filter(({ name }) => /^(ar|ja|zh)/.test(name))) {
    const { documents } = await lsa.readCorpus([file]);
    await timeCall(`${file.name}: buildSpace`, () => lsa.buildSpace(documents));
  }
  for (const [size, selectedFiles] of [
    ["Small", files.filter(({ name }) => name.startsWith("ru"))],
    ["Large", files],
  ] as const) {
    const corpus = await timeCall(`${size}: readCorpus`, () => lsa.readCorpus(selectedFiles));
    const documents = corpus.documents.map((document, index) => ({
      ...document,
      metadata: { author: `Author ${Math.floor(index / 100)}`, rank: index },
    }));
    const space = await timeCall(`${size}: buildSpace`, () => lsa.buildSpace(documents));
    for (const [name, call] of Object.entries(createLibraryCalls(space)))
      await timeCall(`${size}: ${name}`, call);
    const projectFile = await timeCall(`${size}: writeProject`, () => lsa.writeProject(space));
    await timeCall(`${size}: readProject`, () => lsa.readProject(projectFile));
    for (const request of EXPORTS) {
      const writeExport = (): unknown =>
        Object.values(lsa.exportFiles(space, request)).map((file) => [...file]);
      await timeCall(`${size}: exportFiles, ${request.format}`, writeExport);
    }
  }
  return measurements;
}
