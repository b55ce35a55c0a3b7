import { expect, test } from "vitest";
import { interestRateEssay } from "../../testing/essays.ts";
import { parseParagraphs } from "./paragraphs.ts";

const essay = interestRateEssay.slice(0, 4);
const wrapLines = (text, width) =>
  text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, "g")).join("\n");
const getTexts = (text, isHeading) =>
  parseParagraphs(text)
    .filter((paragraph) => paragraph.isHeading === isHeading)
    .map(({ sentences }) => sentences.join(" "));

const layouts = {
  "single line breaks": essay.join("\n"),
  "blank lines": essay.join("\n \n"),
  "mixed breaks": `${essay[0]}\n${essay[1]}\n\n${essay[2]}\n${essay[3]}`,
  "wrapped, with blank lines": essay.map((text) => wrapLines(text, 72)).join("\n\n"),
  "wrapped, with indents": essay.map((text) => `    ${wrapLines(text, 72)}`).join("\n"),
  "wrapped, with short last lines": essay.map((text) => wrapLines(text, 90)).join("\n"),
  "one sentence per line": essay.map((text) => text.replaceAll(". ", ".\n")).join("\n\n"),
};

test.each(Object.entries(layouts))("paragraphs with %s are read as typed", (_, body) => {
  for (const title of [
    "",
    "Interest Rates\n\n",
    "Interest Rates\n",
    "# Rates.\n",
    "Why do rates rise?\n\n",
  ]) {
    for (const lineBreak of ["\n", "\r\n"]) {
      const text = (title + body).replaceAll("\n", lineBreak);
      expect(getTexts(text, false), title).toEqual(essay);
      expect(getTexts(text, true)).toEqual(title ? [title.trim()] : []);
    }
  }
});

test("numbered and underlined headings are found between paragraphs", () => {
  const text = `1. Introduction\n${essay[0]}\n2. Households\n${essay[1]}\n\nFirms\n-----\n${essay[2]}`;
  expect(getTexts(text, true)).toEqual(["1. Introduction", "2. Households", "Firms"]);
  expect(getTexts(text, false)).toEqual(essay.slice(0, 3));
});

test("list items belong to their paragraph, and unpunctuated lines alone are no headings", () => {
  expect(getTexts(`Rates affect:\n- homes\n- firms\n${essay[0]}`, false)).toEqual([
    "Rates affect: - homes - firms",
    essay[0],
  ]);
  expect(getTexts("Graph minors\nRandom trees", false)).toEqual(["Graph minors", "Random trees"]);
});
