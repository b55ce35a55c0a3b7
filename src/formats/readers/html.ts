import { compile, type SelectorDefinition } from "html-to-text";

const asParagraph = (selector: string): SelectorDefinition => ({
  selector,
  format: "block",
  options: { leadingLineBreaks: 2, trailingLineBreaks: 2 },
});
const asSkipped = (selector: string): SelectorDefinition => ({ selector, format: "skip" });

/** Returns a converter from HTML to plain text, with a blank line after each block. */
export function createHtmlConverter(skippedSelectors: string[] = []): (html: string) => string {
  return compile({
    wordwrap: false,
    limits: { maxInputLength: undefined },
    selectors: [
      ..."h1 h2 h3 h4 h5 h6 div blockquote ul ol li dt dd table tr td th caption figcaption hr"
        .split(" ")
        .map(asParagraph),
      { selector: "a", format: "inline" },
      ..."title nav img svg noscript template select button".split(" ").map(asSkipped),
      ...skippedSelectors.map(asSkipped),
    ],
  });
}

export const extractHtmlText = createHtmlConverter();
