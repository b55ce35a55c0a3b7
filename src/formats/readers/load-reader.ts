import type { Format } from "../file-types.ts";
import { type FileContent, type ParseContext, createTextContent } from "../parse-context.ts";
import { decodeText } from "./decode.ts";
import { looksDelimited, readDelimited } from "./delimited.ts";
import { looksLikeJson, readJson } from "./json.ts";
import { readMatrixMarket } from "./matrix-market.ts";

export type ReadableFormat = Exclude<Format, "zip">;
type Reader<Input = Uint8Array> = (
  input: Input,
  context: ParseContext,
  isOneOfMany: boolean,
) => FileContent | Promise<FileContent>;

function withDecoding(read: Reader<string>): Reader {
  return async (bytes, context, isOneOfMany) => {
    const { text, encoding } = decodeText(bytes, context.options.encoding);
    const content = await read(text, context, isOneOfMany);
    return { ...content, options: { encoding, ...content.options } };
  };
}

/** Removes the Markdown code fence around data copied from a chat or a README. */
function withCodeFenceRemoval(read: Reader<string>): Reader {
  return withDecoding((text, ...rest) => {
    const fencedText = /^\s*```\w*(\n[^]*\n)```\s*$/.exec(text)?.[1];
    return read(fencedText && !fencedText.includes("\n```") ? fencedText : text, ...rest);
  });
}

const delimitedReader = withCodeFenceRemoval((text, context) =>
  context.options.layout === "text" ? createProseContent(text) : readDelimited(text, context),
);

/** Each loads its reader, so that a large parser is fetched only when a file needs it. */
export const readerLoaders: Record<ReadableFormat, () => Promise<Reader>> = {
  text: async () => withCodeFenceRemoval(readPlainText),
  csv: async () => delimitedReader,
  tsv: async () => delimitedReader,
  json: async () => withCodeFenceRemoval(readJson),
  jsonl: async () => withCodeFenceRemoval(readJson),
  "matrix-market": async () => withDecoding(readMatrixMarket),
  xlsx: async () => (await import("./xlsx.ts")).readXlsx,
  async html() {
    const { extractHtmlText } = await import("./html.ts");
    return withDecoding((html) => createTextContent(extractHtmlText(html)));
  },
  markdown: async () => withDecoding((await import("./markdown.ts")).readMarkdown),
  docx: async () => (await import("./docx.ts")).readDocx,
  pdf: async () => (await import("./pdf.ts")).readPdf,
};

/** A label and two numbers or more, as in a matrix copied from a textbook. */
const SPACED_COUNTS = /^ *[^\s\d]\S*(?: +\d+(?:\.\d+)?){2,} *$/;

/**
 * Detects a matrix, JSON or a table by content. Detection is skipped if `isOneOfMany`, so that an
 * interview with a tab after each speaker is not parsed as a table.
 */
async function readPlainText(
  text: string,
  context: ParseContext,
  isOneOfMany: boolean,
): Promise<FileContent> {
  const { layout, separator } = context.options;
  if (text.startsWith("%%MatrixMarket")) return readMatrixMarket(text, context);
  if (layout === "text" || (!layout && isOneOfMany)) return createProseContent(text);
  if (!separator && looksLikeJson(text)) return readJson(text, context);
  if (isSpacedMatrix(text))
    return readDelimited(text.replace(/^ +/gm, "").replace(/ +/g, "\t"), context);
  return layout || separator || looksDelimited(text)
    ? readDelimited(text, context)
    : createProseContent(text);
}

function createProseContent(text: string): FileContent {
  return { ...createTextContent(text), options: { layout: "text" } };
}

function isSpacedMatrix(text: string): boolean {
  const [, ...lines] = text.split("\n", 50).filter((line) => line.trim());
  return lines.length >= 2 && lines.every((line) => SPACED_COUNTS.test(line));
}
