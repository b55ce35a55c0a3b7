import { marked } from "marked";
import { createTextContent, type FileContent, type ParseContext } from "../parse-context.ts";
import { extractHtmlText } from "./html.ts";

const FRONT_MATTER = /^---\n[\w-]+:[\s\S]*?\n---(?:\n|$)/;

export function readMarkdown(markdown: string, { addDiagnostic }: ParseContext): FileContent {
  if (FRONT_MATTER.test(markdown)) {
    const message = "The front matter is not part of the text.";
    addDiagnostic({ kind: "skipped", line: 1, message });
  }
  const html = marked(markdown.replace(FRONT_MATTER, ""), { async: false, breaks: true });
  return createTextContent(extractHtmlText(html));
}
