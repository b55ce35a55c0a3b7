import { splitPassages } from "../../engine/text/passages.ts";
import { splitSentences } from "../../engine/text/sentences.ts";
import { limits } from "../limits.ts";
import type { FileOptions, Split } from "../read-options.ts";
import { countLineBreaks } from "../utilities.ts";
import { PARAGRAPH_BREAK } from "./guess-split.ts";

export interface TextSegment {
  text: string;
  /** 1-based, relative to the input text. */
  line: number;
}

export function splitText(text: string, options: FileOptions): TextSegment[] {
  let offset = 0;
  let line = 1;
  return splitIntoStrings(text, options).map((segment) => {
    const start = text.indexOf(segment, offset);
    const startLine = line + countLineBreaks(text, offset, start);
    line = startLine + countLineBreaks(segment);
    offset = start + segment.length;
    return { text: segment, line: startLine };
  });
}

/** Omits empty segments. */
export function splitSegments(text: string, split: Split): TextSegment[] {
  return splitText(text, { split }).filter((segment) => segment.text);
}

function splitIntoStrings(text: string, { split, passageWords }: FileOptions): string[] {
  if (split === "sentence") return splitSentences(text);
  if (split === "passage") return splitPassages(text, passageWords);
  if (split !== "line" && split !== "paragraph") return [text.trim()];
  // One segment over the limit is enough for `checkDocumentCount` to reject the text.
  return text
    .trim()
    .split(split === "line" ? /\n\s*/ : PARAGRAPH_BREAK, limits.documents + 1)
    .map((segment) => segment.trim());
}
