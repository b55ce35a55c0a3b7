import { getDocumentProxy } from "unpdf";
import { InputError } from "../../engine/input-error.ts";
import { createTextContent, truncateText } from "../parse-context.ts";
import type { FileContent, ParseContext } from "../parse-context.ts";
import { getMode } from "../utilities.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface PdfLine {
  text: string;
  /** The baseline, measured from the bottom of the page, in the units of `height`. */
  y: number;
  height: number;
}

const GAP_IN_SENTENCE = /(?<![.!?:]["”)]?)\n\n(?=\p{Ll})/gu;
const LIGATURE = /[\ufb00-\ufb06]/g;
const WORD_BROKEN_AT_LINE_END = /(?<![\p{L}\p{M}])([\p{L}\p{M}]+)[-\u2010\u00ad]\n(\p{L}+)/gu;

export async function readPdf(bytes: Uint8Array, context: ParseContext): Promise<FileContent> {
  const pdf = await openPdf(bytes);
  const pages: PdfLine[][] = [];
  try {
    for (let pageNumber = 1; pageNumber <= pdf.numPages; pageNumber++) {
      pages.push(await readPageLines(pdf, pageNumber));
      await context.checkpoint(pageNumber / pdf.numPages);
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
  const blankPages = pages.flatMap((lines, index) => (lines.length === 0 ? index + 1 : []));
  if (blankPages.length === pages.length) {
    throw new InputError(
      "It has no text, only images, as a scan does. Run text recognition (OCR) on it first.",
    );
  }
  if (blankPages.length > 0) {
    const location = `${blankPages.length === 1 ? "page" : "pages"} ${truncateText(blankPages.join(", "))}`;
    const message = `There is no text on ${location}, which may be scanned.`;
    context.addDiagnostic({ kind: "skipped", message });
  }
  return createTextContent(joinLines(pages));
}

async function openPdf(bytes: Uint8Array): Promise<Pdf> {
  try {
    // PDF.js detaches the buffer, so pass a copy.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  } catch (error) {
    if ((error as Error).name !== "PasswordException") throw error;
    throw new InputError("It is locked with a password. Save a copy without one.");
  }
}

async function readPageLines(pdf: Pdf, pageNumber: number): Promise<PdfLine[]> {
  const page = await pdf.getPage(pageNumber);
  const lines: PdfLine[] = [];
  let line: PdfLine | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    if (line) line.text += item.str;
    else if (item.str.trim()) {
      line = { text: item.str, y: item.transform[5] as number, height: item.height };
      lines.push(line);
    }
    if (item.hasEOL) line = undefined;
  }
  page.cleanup();
  return lines;
}

/** Joins PDF lines into paragraphs, which end at wide vertical gaps. */
function joinLines(pages: PdfLine[][]): string {
  const text = pages
    .map(removePageNumber)
    .flatMap((lines) => {
      const gaps = lines.map((line, index) => line.y - (lines[index + 1]?.y ?? Infinity));
      const leading = getMode(
        gaps
          .filter((gap) => gap > 0)
          .map(Math.round)
          .sort((a, b) => a - b),
      );
      return lines.map(({ text: line, height }, index) => {
        // The last line of a page or column has no gap, so use its punctuation.
        const endsParagraph =
          gaps[index] > 0
            ? gaps[index] > Math.min(1.3 * leading, 2.6 * height)
            : /[.!?]["”]?\s*$/.test(line);
        return line.replace(/\s+/g, " ").trim() + (endsParagraph ? "\n\n" : "\n");
      });
    })
    .join("")
    .replace(GAP_IN_SENTENCE, "\n")
    .replace(LIGATURE, (ligature) => ligature.normalize("NFKC"));
  return dehyphenate(text)
    .replace(/(?<!\n)\n(?!\n)/g, " ")
    .trim();
}

/** A page number would interrupt a sentence or word that continues on the next page. */
function removePageNumber(lines: PdfLine[]): PdfLine[] {
  const isEdge = (index: number): boolean => index === 0 || index === lines.length - 1;
  return lines.filter(({ text }, index) => !isEdge(index) || !/^\s*\d{1,4}\s*$/.test(text));
}

/** Removes line-end hyphens, except in compounds that also occur unbroken in `text`. */
function dehyphenate(text: string): string {
  const compounds = new Set(text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu));
  return text.replace(WORD_BROKEN_AT_LINE_END, (_, start: string, end: string) => {
    const compound = `${start}-${end}`;
    const startsName = /\p{Ll}-\p{Lu}/u.test(compound);
    return startsName || compounds.has(compound.toLowerCase()) ? compound : start + end;
  });
}
