import { measureVerdictRates } from "../src/engine/baselines/testing/calibration.ts";
import type { LabeledText } from "../src/engine/baselines/testing/calibration.ts";
import { createRandom, toShuffled } from "../src/engine/random.ts";
import { buildSpace } from "../src/engine/space/build-space.ts";
import type { Space } from "../src/engine/space/space.ts";
import { readCorpus } from "../src/formats/read-corpus.ts";
import { readOpenStaxParagraphs, groupSections, type OpenStaxParagraph } from "./data.ts";
import type { CheckResult } from "./results.ts";

const CORPUS_SIZES = [50, 500, 2000];
const WORD_COUNTS = [8, 30, 100, 300, 1000, 2500];
const MAX_SAME_BELOW = 0.2;
const MAX_DIFFERENT_ABOVE = 0.1;

/** Books on distinct subjects, since two books on one subject are not different categories. */
const BOOKS = /Astronomy|Anatomy|Psychology|History|Economics|Chemistry/;
const SINGLE_BOOK = "Anatomy";
const SINGLE_BOOK_PART_COUNT = 20;

/** Checks the verdicts of the random baseline on labelled corpora made from openstax/. */
export async function evaluateBaseline(dataDirectory: string): Promise<CheckResult[]> {
  const paragraphs = readOpenStaxParagraphs(dataDirectory);
  const random = createRandom(2);
  const sections = toShuffled(
    groupSections(paragraphs.filter(({ label }) => BOOKS.test(label))),
    random,
  );
  const heldOut = sections.splice(-200).map(joinParagraphs);

  const results: CheckResult[] = [];
  for (const size of CORPUS_SIZES) {
    // There are fewer than 2,000 sections, so the largest corpus cuts each into three.
    const parts =
      size > sections.length ? sections.flatMap((section) => splitEvenly(section, 3)) : sections;
    const articles = parts.slice(0, size).map(joinParagraphs);
    const space = await buildSpace(articles.map(({ text }) => text));
    const paragraphSpace = await buildSpace(
      toShuffled(sections.flat(), random)
        .slice(0, size)
        .map(({ text }) => text),
    );
    results.push(
      checkVerdicts(`${size} articles, their own text`, space, toShuffled(articles, random)),
      checkVerdicts(`${size} articles, pasted text`, space, heldOut),
      checkVerdicts(`${size} paragraphs, pasted text`, paragraphSpace, heldOut),
    );
  }

  const book = groupSections(paragraphs.filter(({ label }) => label.startsWith(SINGLE_BOOK)));
  const bookSections = splitEvenly(book, SINGLE_BOOK_PART_COUNT).flatMap((part, index) =>
    part.map((section) => ({ ...joinParagraphs(section), label: `part ${index}` })),
  );
  const bytes = new TextEncoder().encode(bookSections.map(({ text }) => text).join("\n\n"));
  const { documents } = await readCorpus([{ name: "book.txt", bytes }]);
  results.push(
    checkVerdicts(
      "one book in one file",
      await buildSpace(documents),
      toShuffled(bookSections, random),
    ),
  );
  return results;
}

function checkVerdicts(name: string, space: Space, texts: LabeledText[]): CheckResult {
  const rates = [...WORD_COUNTS, undefined].map((wordCount) =>
    measureVerdictRates(space, texts, { wordCount, textCount: 120 }),
  );
  const formatRates = (key: keyof (typeof rates)[number]): string =>
    rates.map((rate) => (Number.isNaN(rate[key]) ? "–" : Math.round(100 * rate[key]))).join(" ");
  return {
    name,
    passed:
      rates.some(({ sameAbove }) => sameAbove > 0) &&
      !rates.some(
        (rate) => rate.sameBelow > MAX_SAME_BELOW || rate.differentAbove > MAX_DIFFERENT_ABOVE,
      ),
    detail:
      `% of pairs at ${WORD_COUNTS.join(", ")} words and whole: same category below chance ${formatRates("sameBelow")}, ` +
      `above ${formatRates("sameAbove")}; different categories above ${formatRates("differentAbove")}, below ${formatRates("differentBelow")}`,
  };
}

function joinParagraphs(paragraphs: OpenStaxParagraph[]): LabeledText {
  return { label: paragraphs[0].label, text: paragraphs.map(({ text }) => text).join("\n\n") };
}

/** Splits `items` into at most `partCount` consecutive, non-empty parts. */
function splitEvenly<Item>(items: Item[], partCount: number): Item[][] {
  const getStart = (part: number): number => Math.ceil((part * items.length) / partCount);
  return Array.from({ length: partCount }, (_, part) =>
    items.slice(getStart(part), getStart(part + 1)),
  ).filter((part) => part.length > 0);
}
