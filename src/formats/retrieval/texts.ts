import { InputError } from "../../engine/input-error.ts";
import { readCorpus, type InputFile } from "../read-corpus.ts";
import type { ReadOptions } from "../read-options.ts";
import type { ReadReport } from "../read-report.ts";

export interface NamedText {
  id: string;
  text: string;
}

const NUMBERED_LINE = /^(\d+)[.):]?\s+(.+)$/s;

/**
 * Parses the queries of a test collection.
 * @param file A table or JSON with ids, or text with one query per line.
 * @returns Each query's id and text. Queries without ids are numbered from 1.
 * @throws InputError If the file or one of its lines is unreadable.
 */
export async function readQueries(file: InputFile): Promise<NamedText[]> {
  const unsplit = await readTextsStrictly(file, { split: "whole" });
  const { options, columns: [firstColumn] = [] } = unsplit.report.files[0];
  if (options.idColumn) return unsplit.texts;
  // `readCorpus` does not treat a column such as "qid" as the id, but the judgments refer to it.
  if (firstColumn !== undefined && !options.textColumns?.includes(firstColumn)) {
    const keyedOptions = { split: "whole", idColumn: firstColumn } as const;
    const { texts, report } = await readTextsStrictly(file, keyedOptions);
    if (!report.problems.some(({ kind }) => kind === "renamed")) return texts;
  }
  const { texts } =
    options.layout === "text" ? await readTextsStrictly(file, { split: "line" }) : unsplit;
  const numbered = texts.map(({ text }) => NUMBERED_LINE.exec(text));
  return numbered.every((match) => match !== null)
    ? numbered.map(([, id, text]) => ({ id, text }))
    : texts.map(({ text }, index) => ({ id: String(index + 1), text }));
}

/** Parses pasted texts like `readCorpus`, but never splits them into sentences or passages. */
export async function readBatch(pasted: string): Promise<NamedText[]> {
  const file = { name: "The batch.txt", bytes: new TextEncoder().encode(pasted) };
  const { texts, report } = await readTextsStrictly(file, {});
  const { split, layout } = report.files[0].options;
  if (split !== "sentence" && split !== "passage") return texts;
  const textSplit = /\n\s*\n/.test(pasted.trim()) ? "paragraph" : "line";
  return (await readTextsStrictly(file, { split: layout === "text" ? textSplit : "whole" })).texts;
}

/** Throws on an unreadable line, because omitting it would silently change the results. */
async function readTextsStrictly(
  file: InputFile,
  options: ReadOptions,
): Promise<{ texts: NamedText[]; report: ReadReport }> {
  const { documents, report } = await readCorpus([file], options);
  const broken = report.problems.find(({ kind }) => kind === "broken");
  if (broken)
    throw new InputError(`${broken.line ? `Line ${broken.line}: ` : ""}${broken.message}`);
  return { texts: documents.map(({ id, text }) => ({ id, text })), report };
}
