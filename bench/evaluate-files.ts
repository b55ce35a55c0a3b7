import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readCorpus } from "../src/formats/read-corpus.ts";
import type { ReadOptions } from "../src/formats/read-options.ts";
import { readInputFile } from "./data.ts";
import type { CheckResult } from "./results.ts";

type Verdict = Omit<CheckResult, "name">;

/** Checks csv-spectrum/, office-files/ and docx-files/ against their expected results. */
export async function evaluateFiles(dataDirectory: string): Promise<CheckResult[]> {
  const listFiles = (directory: string, extension: string): string[] =>
    readdirSync(join(dataDirectory, directory))
      .filter((file) => file.endsWith(extension))
      .map((file) => `${directory}/${file}`);
  const names = [
    ...listFiles("csv-spectrum/csvs", ".csv"),
    ...["csv", "xlsx", "docx", "pdf"].flatMap((format) =>
      listFiles(`office-files/${format}`, `.${format}`),
    ),
    ...listFiles("docx-files", ".docx"),
  ];
  const results = [];
  for (const name of names) {
    const result = await checkFile(dataDirectory, name).catch((error: Error) => ({
      passed: false,
      detail: error.message,
    }));
    results.push({ name, ...result });
  }
  return results;
}

async function checkFile(dataDirectory: string, name: string): Promise<Verdict> {
  const path = join(dataDirectory, name);
  const stem = basename(name, extname(name));
  const readExpected = (...parts: string[]): string => readFileSync(join(...parts), "utf8");
  if (name.startsWith("csv-spectrum")) {
    return checkRecords(
      path,
      JSON.parse(readExpected(dataDirectory, "csv-spectrum/json", `${stem}.json`)),
    );
  }
  if (stem === "ocr_text")
    return checkRejection(path, /scan/, "rejected as a scan; there is no OCR");
  if (stem === "empty") return checkRejection(path, /no text/, "rejected as empty");
  let expected =
    stem === "standardized_text"
      ? readExpected(dataDirectory, "office-files/csv/standardized_text.csv").replaceAll(",", " ")
      : readExpected(path, "..", `${stem}.txt`);
  // The expected text repeats the text box, because Word stores a fallback copy for older programs.
  if (stem === "text-box") expected = expected.split("\n")[0];
  let text = await extractText(path);
  // The expected text has 1 for TRUE, 83.0 for 83, and no FALSE or 0. The reader gives what Excel shows.
  if (name.endsWith(".xlsx")) {
    text = text.replace(/^TRUE$/gm, "1").replace(/^(?:FALSE|0)$/gm, "");
    expected = expected.replace(/(?<=\d)\.0(?=\s|$)/g, "");
  }
  // The expected text drops every line-end hyphen, even in "church-key". The reader retains those.
  if (name.endsWith(".pdf"))
    [text, expected] = [text, expected].map((fullText) => fullText.replaceAll("-", ""));
  return checkWords(text, expected);
}

function readFileAsCorpus(path: string, options: ReadOptions = {}): ReturnType<typeof readCorpus> {
  return readCorpus([readInputFile(path)], options);
}

/** Compares every cell. The reader normalizes line endings to "\n". */
async function checkRecords(path: string, expected: Record<string, string>[]): Promise<Verdict> {
  const { documents, report } = await readFileAsCorpus(path, { layout: "table", idColumn: null });
  const { columns = [], options } = report.files[0];
  const actual = documents.map(({ text, metadata }) =>
    columns.map((name) => [
      name,
      name === options.textColumns?.[0] ? text : String(metadata[name] ?? ""),
    ]),
  );
  const expectedCells = expected.map((record) =>
    Object.entries(record).map(([name, cell]) => [name, cell.replaceAll("\r\n", "\n")]),
  );
  const passed = isDeepStrictEqual(actual, expectedCells);
  return {
    passed,
    detail: passed ? `every cell of ${actual.length} rows` : JSON.stringify(actual),
  };
}

async function checkRejection(path: string, reason: RegExp, detail: string): Promise<Verdict> {
  const message = await readFileAsCorpus(path).then(
    () => "It was read.",
    (error: Error) => error.message,
  );
  return reason.test(message) ? { passed: true, detail } : { passed: false, detail: message };
}

/** Returns the file's text: for a table, every cell of every sheet. */
async function extractText(path: string): Promise<string> {
  const { sheets = [undefined] } = (await readFileAsCorpus(path)).report.files[0];
  const texts: string[] = [];
  for (const sheet of sheets) {
    const options = { sheet, split: "whole", layout: "table", headerRow: 0 } as const;
    const { columns } = (await readFileAsCorpus(path, options)).report.files[0];
    const { documents } = await readFileAsCorpus(path, { ...options, textColumns: columns });
    texts.push(...documents.map(({ text }) => text));
  }
  return texts.join("\n");
}

/** Compares word sequences only, since spacing and punctuation vary between extractors. */
function checkWords(text: string, expected: string): Verdict {
  const [actual, expectedWords] = [text, expected].map(
    (fullText) => fullText.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? [],
  );
  if (isDeepStrictEqual(actual, expectedWords))
    return { passed: true, detail: `all ${actual.length} words, in order` };
  const mismatchIndex = [...expectedWords, ""].findIndex((word, index) => word !== actual[index]);
  const formatContext = (words: string[]): string =>
    words.slice(Math.max(0, mismatchIndex - 2), mismatchIndex + 4).join(" ");
  return {
    passed: false,
    detail: `word ${mismatchIndex + 1}: “${formatContext(actual)}”, not “${formatContext(expectedWords)}”`,
  };
}
