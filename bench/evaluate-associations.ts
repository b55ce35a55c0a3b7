import {
  listAssociatedFields,
  measureFalsePositiveRate,
  noiseScenarios,
} from "../src/engine/methods/dimensions/testing/calibrate-associations.ts";
import { createRandom, toShuffled } from "../src/engine/random.ts";
import { buildSpace } from "../src/engine/space/build-space.ts";
import { readOpenStaxParagraphs, type OpenStaxParagraph } from "./data.ts";
import type { CheckResult } from "./results.ts";

interface Corpus {
  name: string;
  paragraphs: OpenStaxParagraph[];
  getSource: (paragraph: OpenStaxParagraph) => string;
  /** Metadata is shuffled among these units. */
  getUnit: (paragraph: OpenStaxParagraph) => string;
  getLabel: (paragraph: OpenStaxParagraph, index: number) => string | number;
}

const RUN_COUNT = 100;
const MAX_FALSE_POSITIVE_RATE = 0.1;
const BOOK = "Psychology 2e";
/** The real label within the book is the tenth of it that a paragraph is in. */
const BOOK_PART_COUNT = 10;

/** Calibrates the Dimensions view's tests on openstax/ under `dataDirectory`. */
export async function evaluateAssociations(dataDirectory: string): Promise<CheckResult[]> {
  const allParagraphs = readOpenStaxParagraphs(dataDirectory);
  const results = [];
  for (const { name, paragraphs, getSource, getUnit, getLabel } of listCorpora(allParagraphs)) {
    const space = await buildSpace(
      paragraphs.map((paragraph, position) => ({
        id: paragraph.id,
        text: paragraph.text,
        metadata: { label: getLabel(paragraph, position) },
        source: getSource(paragraph),
        position,
      })),
    );
    const associatedFields = await listAssociatedFields(space);
    results.push({
      name: `OpenStax, ${name}, real labels`,
      passed: associatedFields.includes("label"),
      detail: `${associatedFields.length > 0 ? "found" : "not found"} at k = ${space.k}`,
    });
    const units = paragraphs.map(getUnit);
    const rates: [scenario: string, rate: number][] = [];
    for (const [scenario, fields] of Object.entries(noiseScenarios)) {
      const rate = await measureFalsePositiveRate(space, { fields, units, runCount: RUN_COUNT });
      rates.push([scenario, rate]);
    }
    results.push({
      name: `OpenStax, ${name}, ${RUN_COUNT} shuffles that report an association`,
      passed: rates.every(([, rate]) => rate <= MAX_FALSE_POSITIVE_RATE),
      detail: rates.map(([scenario, rate]) => `${scenario} ${Math.round(100 * rate)}%`).join(", "),
    });
  }
  return results;
}

const getId = ({ id }: OpenStaxParagraph): string => id;
const getSection = ({ module }: OpenStaxParagraph): string => module;

function listCorpora(allParagraphs: OpenStaxParagraph[]): Corpus[] {
  const samples = [50, 500, 2000].map((size): Corpus => ({
    name: `${size} paragraphs`,
    paragraphs: toShuffled(allParagraphs, createRandom(size)).slice(0, size),
    getSource: getId,
    getUnit: getId,
    getLabel: ({ label }) => label,
  }));
  const paragraphs = allParagraphs.filter(({ label }) => label === BOOK);
  const sections = [...new Set(paragraphs.map(getSection))];
  const getLabel = ({ module }: OpenStaxParagraph): string =>
    `part ${Math.floor((BOOK_PART_COUNT * sections.indexOf(module)) / sections.length)}`;
  const book = { paragraphs, getLabel, getUnit: getSection };
  const getBook = (): string => BOOK;
  return [
    ...samples,
    { ...book, name: "one book with a source for each section", getSource: getSection },
    {
      ...book,
      name: "one book as one source, labelled by position",
      getSource: getBook,
      getLabel: (_, index) => index,
    },
  ];
}
