import { evaluateRetrieval } from "../src/engine/methods/search/retrieval.ts";
import { buildSpace } from "../src/engine/space/build-space.ts";
import { readJudgements } from "../src/formats/retrieval/judgements.ts";
import { readQueries } from "../src/formats/retrieval/texts.ts";
import { readInputFile, readDocuments } from "./data.ts";
import type { CheckResult } from "./results.ts";

const TOLERANCE = 0.015;

/** At k = 100, computed with NumPy and SciPy in float64. */
const references = [
  {
    name: "mean average precision",
    weighting: "default",
    measure: "meanAveragePrecision",
    expected: { lsa: 0.686, keywords: 0.505 },
  },
  {
    name: "raw counts, precision at recall 0.1 to 0.9",
    weighting: "raw",
    measure: "ninePointPrecision",
    expected: { lsa: 0.51, keywords: 0.46 },
  },
] as const;

/** Checks retrieval on med/ in `dataDirectory`: docs.jsonl, queries.jsonl and qrels.tsv. */
export async function evaluateMed(dataDirectory: string): Promise<CheckResult[]> {
  const documents = await readDocuments(dataDirectory, "med/docs.jsonl");
  const judgments = readJudgements(readInputFile(dataDirectory, "med/qrels.tsv").bytes);
  const queryFile = readInputFile(dataDirectory, "med/queries.jsonl");
  const queries = (await readQueries(queryFile)).map(({ id, text }) => ({
    text,
    relevant: judgments.find(({ query }) => query === id)?.relevant ?? [],
  }));
  const results = [];
  for (const { name, weighting, measure, expected } of references) {
    const space = await buildSpace(documents, { weighting, k: 100 });
    for (const method of ["lsa", "keywords"] as const) {
      const actual = (await evaluateRetrieval(space, { queries, method }))?.[measure] ?? NaN;
      results.push({
        name: `MED, ${name}, ${method === "lsa" ? "LSA" : "weighted keywords"}`,
        passed: Math.abs(actual - expected[method]) <= TOLERANCE,
        detail: `${actual.toFixed(3)}; the reference is ${expected[method]}`,
      });
    }
  }
  return results;
}
