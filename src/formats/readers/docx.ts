import mammoth from "mammoth";
import { limits } from "../limits.ts";
import { createTextContent, type FileContent, type ParseContext } from "../parse-context.ts";
import { createHtmlConverter } from "./html.ts";
import { checkOfficeFile } from "./zip.ts";

const extractBodyText = createHtmlConverter(
  ["footnote", "endnote"].flatMap((kind) => [`a[href^="#${kind}-"]`, `li[id^="${kind}-"]`]),
);

/** Converts to HTML first, because mammoth's raw text joins the words around a line break. */
export async function readDocx(bytes: Uint8Array, context: ParseContext): Promise<FileContent> {
  checkOfficeFile(bytes, limits.wordXmlBytes);
  // Its build for Node looks for `buffer` and its build for browsers for `arrayBuffer`.
  const input = { buffer: bytes, arrayBuffer: bytes as unknown as ArrayBuffer };
  const { value: html } = await mammoth.convertToHtml(input, {
    convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    includeEmbeddedStyleMap: false,
  });
  if (/<li id="(?:foot|end)note-/.test(html)) {
    const message = "Its footnotes and endnotes are not part of the text.";
    context.addDiagnostic({ kind: "skipped", message });
  }
  return createTextContent(extractBodyText(html));
}
