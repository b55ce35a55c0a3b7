import { guessSplit } from "../corpus/guess-split.ts";
import { splitSegments } from "../corpus/split.ts";
import { AS_UNALIGNED, getNonEmptySegments, LanguageError } from "./subcorpus.ts";
import type { LanguageOptions, Segment, Subcorpus } from "./subcorpus.ts";
import { formatQuantity, getMeanOrZero } from "../utilities.ts";

export interface Alignment {
  /** Each row has one segment per subcorpus, or undefined if it is missing. */
  rows: (Segment | undefined)[][];
  /** Completes "Aligned by …". */
  method: string;
}

const SKIP = { label: "Skip blank lines", change: { blankLines: "skip" } } as const;
const KEEP = { label: "Read them as missing texts", change: { blankLines: "missing" } } as const;

/** Pairs segments by index. Throws if blank lines or unequal counts could shift the pairs. */
export function alignByPosition(inputs: Subcorpus[], { blankLines }: LanguageOptions): Alignment {
  const isTable = inputs[0].unit === "cell";
  const skipsBlankLines = blankLines === "skip" && !isTable;
  const subcorpora = skipsBlankLines
    ? inputs.map((subcorpus) => ({ ...subcorpus, segments: getNonEmptySegments(subcorpus) }))
    : inputs;
  const [first] = subcorpora;
  const unevenIndex = isTable || blankLines === "missing" ? -1 : findFirstUnevenBlank(subcorpora);
  const other = subcorpora.find(({ segments }) => segments.length !== first.segments.length);
  if (unevenIndex < 0 && !other) {
    const columns = subcorpora.map(({ segments }) => segments);
    return { rows: transpose(columns), method: isTable ? "row" : first.unit };
  }
  const paragraphs = splitWrappedParagraphs(subcorpora);
  if (paragraphs) return { rows: transpose(paragraphs), method: "paragraph" };
  throw unevenIndex >= 0
    ? createBlankLineError(subcorpora, unevenIndex)
    : createCountError(first, other!);
}

function transpose(columns: Segment[][]): Segment[][] {
  return columns[0].map((_, row) => columns.map((segments) => segments[row]));
}

function findFirstUnevenBlank([first, ...others]: Subcorpus[]): number {
  return first.segments.findIndex(({ text }, index) =>
    others.some(({ segments }) => index < segments.length && !segments[index].text !== !text),
  );
}

/** Hard-wrapped translations have different lines but the same paragraphs. */
function splitWrappedParagraphs(subcorpora: Subcorpus[]): Segment[][] | undefined {
  if (!subcorpora.every(({ text }) => text && guessSplit(text) === "paragraph")) return undefined;
  const columns = subcorpora.map(({ text }) => splitSegments(text!, "paragraph"));
  const isEven = columns.every(({ length }) => length === columns[0].length && length > 2);
  return isEven ? columns : undefined;
}

function createBlankLineError(subcorpora: Subcorpus[], index: number): LanguageError {
  const blank = subcorpora.find(({ segments }) => segments[index]?.text === "")!;
  const nonBlank = subcorpora.find(({ segments }) => segments[index]?.text)!;
  const areEven = (count: (subcorpus: Subcorpus) => number): boolean =>
    new Set(subcorpora.map(count)).size === 1;
  const describeCount = (subcorpus: Subcorpus): string =>
    `“${subcorpus.name}” has ${formatQuantity(getNonEmptySegments(subcorpus).length, "text")}`;
  return new LanguageError(
    `Line ${blank.segments[index].line} of “${blank.name}” is blank, where “${nonBlank.name}” has a text. ` +
      `It could be an extra line or a missing translation, which would pair the later lines differently. ` +
      `${describeCount(blank)} and ${describeCount(nonBlank)}.`,
    [
      ...(areEven((subcorpus) => getNonEmptySegments(subcorpus).length) ? [SKIP] : []),
      ...(areEven(({ segments }) => segments.length) ? [KEEP] : []),
      AS_UNALIGNED,
    ],
  );
}

function createCountError(a: Subcorpus, b: Subcorpus): LanguageError {
  const [longer, shorter] = a.segments.length > b.segments.length ? [a, b] : [b, a];
  const describeCount = ({ name, segments, unit }: Subcorpus): string =>
    `“${name}” has ${formatQuantity(segments.length, unit)}`;
  const line = longer.segments[findDivergenceIndex(longer.segments, shorter.segments)].line;
  const isNear = shorter.segments.length >= 0.8 * longer.segments.length;
  const message = `${describeCount(a)} and ${describeCount(b)}, so they cannot be paired by position.`;
  const hint = ` Judging by text lengths, they diverge near line ${line} of “${longer.name}”.`;
  return new LanguageError(isNear ? message + hint : message, [AS_UNALIGNED]);
}

/** Returns the index at which skipping the extra segments best matches the log lengths. */
function findDivergenceIndex(longer: Segment[], shorter: Segment[]): number {
  const [a, b] = [longer, shorter].map((segments) => {
    const logs = segments.map(({ text }) => Math.log1p(text.length));
    const meanLog = getMeanOrZero(logs);
    return logs.map((value) => value - meanLog);
  });
  const extraCount = a.length - b.length;
  let best = { index: 0, cost: 0 };
  for (let index = 0, cost = 0; index < b.length; index++) {
    cost += Math.abs(a[index] - b[index]) - Math.abs(a[index + extraCount] - b[index]);
    if (cost < best.cost) best = { index: index + 1, cost };
  }
  return best.index;
}
