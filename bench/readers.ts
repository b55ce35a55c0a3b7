import { createRandom } from "../src/engine/random.ts";
import { readCorpus } from "../src/formats/read-corpus.ts";
import { makeDocx, makePdf, makeXlsx, makeZip } from "../src/formats/testing/make-files.ts";
import { toTiming, type Measurement } from "./results.ts";

const PARAGRAPH_COUNT = 1000;
const RUN_COUNT = 3;

const encodeLines = (lines: string[]): Uint8Array => new TextEncoder().encode(lines.join("\n"));
const toTable = (texts: string[]): (string | number)[][] => [
  ["id", "year", "text"],
  ...texts.map((text, index) => [`p${index}`, 1900 + (index % 100), text]),
];
const toRecords = (texts: string[]): object[] =>
  toTable(texts)
    .slice(1)
    .map(([id, year, text]) => ({ id, year, text }));

const writers: Record<string, (texts: string[]) => Uint8Array> = {
  txt: encodeLines,
  md: (texts) => encodeLines(texts.map((text) => `**Note.** ${text}\n`)),
  html: (texts) => encodeLines(texts.map((text) => `<p>${text}</p>`)),
  csv: (texts) => encodeLines(toTable(texts).map(([id, year, text]) => `${id},${year},"${text}"`)),
  tsv: (texts) => encodeLines(toTable(texts).map((cells) => cells.join("\t"))),
  json: (texts) => encodeLines([JSON.stringify(toRecords(texts))]),
  jsonl: (texts) => encodeLines(toRecords(texts).map((record) => JSON.stringify(record))),
  xlsx: (texts) => makeXlsx({ Texts: toTable(texts) }),
  docx: makeDocx,
  pdf: (texts) =>
    makePdf(
      Array.from({ length: texts.length / 5 }, (_, page) =>
        texts.slice(5 * page, 5 * page + 5).flatMap((text) => [...text.split(/(?<=\.) /), ""]),
      ),
    ),
  zip: (texts) => makeZip(Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text]))),
  mtx: (texts) =>
    encodeLines([
      "%%MatrixMarket matrix coordinate real general",
      `5000 ${texts.length} ${50 * texts.length}`,
      ...texts.flatMap((_, column) =>
        Array.from(
          { length: 50 },
          (_, entry) => `${100 * entry + (column % 100) + 1} ${column + 1} 2`,
        ),
      ),
    ]),
};

/** Times each format on 1,000 generated paragraphs, and on ten times as many. */
export async function benchReaders(): Promise<Measurement[]> {
  const texts = generateParagraphs(10 * PARAGRAPH_COUNT);
  const results: Measurement[] = [];
  for (const [format, write] of Object.entries(writers)) {
    const small = write(texts.slice(0, PARAGRAPH_COUNT));
    const seconds = await measureMinSeconds(format, small, PARAGRAPH_COUNT);
    const tenfoldSeconds = await measureMinSeconds(format, write(texts), texts.length);
    results.push(toTiming(`${format}: 1,000 paragraphs`, 1000 * seconds), {
      name: `${format}: ten times as many`,
      value: tenfoldSeconds / seconds,
      unit: "×",
      max: 10,
    });
  }
  return results;
}

/** Returns the minimum of `RUN_COUNT` runs, which excludes loading the parser. */
async function measureMinSeconds(
  format: string,
  bytes: Uint8Array,
  expected: number,
): Promise<number> {
  let minSeconds = Infinity;
  for (let run = 0; run < RUN_COUNT; run++) {
    const start = performance.now();
    const { documents } = await readCorpus([{ name: `corpus.${format}`, bytes }]);
    minSeconds = Math.min(minSeconds, (performance.now() - start) / 1000);
    if (documents.length !== expected) {
      throw new Error(`The ${format} file gave ${documents.length} documents, not ${expected}.`);
    }
  }
  return minSeconds;
}

/** Each paragraph has eight sentences of ten synthetic words. */
function generateParagraphs(count: number): string[] {
  const random = createRandom(1);
  const generateWord = (): string =>
    Math.floor(36 ** (3 + 4 * random()))
      .toString(36)
      .replace(/\d/g, "e");
  const generateSentence = (): string =>
    `The ${Array.from({ length: 9 }, generateWord).join(" ")}s.`;
  return Array.from({ length: count }, () => Array.from({ length: 8 }, generateSentence).join(" "));
}
