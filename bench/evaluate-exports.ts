import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSpace } from "../src/engine/space/build-space.ts";
import { exportFiles, type ExportRequest } from "../src/formats/export/export-files.ts";
import { readDocuments } from "./data.ts";
import type { CheckResult } from "./results.ts";
import { sampleEvenly } from "../src/engine/statistics/sample.ts";

const K = 100;
const PROBE_COUNT = 50;
const PEER_SCRIPT = join(import.meta.dirname, "exports.py");

const requests: Record<string, ExportRequest> = {
  weighted: { format: "matrix-market" },
  counts: { format: "matrix-market", values: "counts" },
  grid: { format: "matrix-csv" },
  svdlibc: { format: "svdlibc" },
  terms: { format: "word2vec", side: "terms" },
  documents: { format: "word2vec", side: "documents" },
  table: { format: "vectors-csv", side: "documents" },
  projector: { format: "projector", side: "documents" },
  python: { format: "python" },
};

/** Has SciPy and gensim load the exports of the MED abstracts, and runs the exported script. */
export async function evaluateExports(
  dataDirectory: string,
  python: string,
): Promise<CheckResult[]> {
  const documents = await readDocuments(dataDirectory, "med/docs.jsonl");
  const space = await buildSpace(documents, { k: K });
  const expected = {
    singularValues: space.singularValues,
    neighbours: sampleEvenly(space.terms, PROBE_COUNT).map((term) => [term, space.neighbors(term)]),
    hits: sampleEvenly(documents, PROBE_COUNT).map(({ id, text }) => [id, space.search(text)]),
  };

  using temporary = mkdtempDisposableSync(join(tmpdir(), "lsa-exports-"));
  const directory = temporary.path;
  for (const [title, request] of Object.entries(requests)) {
    mkdirSync(join(directory, title));
    for (const [name, chunks] of Object.entries(exportFiles(space, request))) {
      writeFileSync(join(directory, title, name), [...chunks].join(""));
    }
  }
  writeFileSync(join(directory, "expected.json"), JSON.stringify(expected));
  const results = JSON.parse(
    execFileSync(python, [PEER_SCRIPT, directory], { encoding: "utf8" }),
  ) as CheckResult[];
  const run = spawnSync(python, [join(directory, "python", "recompute.py")], { encoding: "utf8" });
  const detail = (run.stdout + run.stderr).trim().split("\n").at(-1)!;
  return [...results, { name: "The exported script", passed: run.status === 0, detail }];
}
