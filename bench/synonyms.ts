import type { Page } from "@playwright/test";
import { createRandom, toShuffled } from "../src/engine/random.ts";
import {
  exampleCategories,
  exampleOpposites,
  examplePairs,
  exampleQuestions,
} from "../src/examples/synonyms.ts";
import {
  measureMedian,
  openApp,
  waitForWarmUp,
  timeInteraction,
  timeFills,
  timeFileOpen,
  type BenchContext,
} from "./harness.ts";
import type { Measurement } from "./results.ts";

const LARGE_LINE_COUNT = 1000;
const RUNS = [0, 1, 2];
/** Words in the General English vocabulary. */
const WORDS = [
  ...new Set(
    [exampleQuestions.general, examplePairs, exampleCategories, exampleOpposites]
      .join()
      .match(/[a-z]+/g),
  ),
];
const NINE_TITLES_WORDS =
  "human interface computer user system response time survey trees graph minors".split(" ");

interface Scenario {
  mode: string;
  label: string;
  unit: string;
  /** Creates one input line from distinct `words`. */
  createLine: (words: string[], random: () => number) => string;
}

const scenarios: Scenario[] = [
  {
    mode: "Test",
    label: "Questions",
    unit: "questions",
    createLine: (words) => [...words.slice(0, 5), words[2]].join(", "),
  },
  {
    mode: "Rated pairs",
    label: "Rated pairs",
    unit: "pairs",
    createLine: ([a, b], random) => `${a}, ${b}, ${(10 * random()).toFixed(1)}`,
  },
  {
    mode: "Polysemy and antonyms",
    label: "Antonyms",
    unit: "antonyms",
    createLine: ([a, b]) => `${a}, ${b}`,
  },
  {
    mode: "Categories",
    label: "Words",
    unit: "phrases to cluster",
    createLine: ([a, b]) => `${a} ${b}`,
  },
];

export async function benchSynonyms(bench: BenchContext): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  const random = createRandom(1);
  const corpora = [
    { corpus: "nine-titles", title: "Nine titles", words: NINE_TITLES_WORDS },
    { corpus: "general-english", title: "General English", words: WORDS },
  ];
  for (const { corpus, title, words } of corpora) {
    const page = await openApp(bench, `synonyms?corpus=${corpus}`);
    await page.getByText("Edit the questions").click();
    const addMeasurement = (name: string, value: number, max: number): void =>
      void measurements.push({ name: `${title}: ${name}`, value, unit: "ms", max });
    for (const { mode, label, unit, createLine } of scenarios) {
      await page.getByRole("radio", { name: mode }).check();
      const createLines = (count: number): string =>
        Array.from({ length: count }, () => createLine(toShuffled(words, random), random)).join(
          "\n",
        );
      const field = page.getByRole("textbox", { name: label, exact: true });
      await waitForWarmUp(page);
      const typed = await measureMedian([...RUNS, ...RUNS], async () => {
        await field.press("ControlOrMeta+End");
        const added = `\n${createLines(1)}`;
        return timeInteraction(page, () => page.keyboard.insertText(added));
      });
      addMeasurement(`a typed change to the ${unit}`, typed, 100);
      const large = await measureMedian(RUNS, () =>
        timeFile(page, label, createLines(LARGE_LINE_COUNT)),
      );
      addMeasurement(`a file of ${LARGE_LINE_COUNT.toLocaleString("en")} ${unit}`, large, 2000);
      if (mode !== "Polysemy and antonyms") continue;
      await page
        .getByRole("region", { name: "Antonym pairs" })
        .getByRole("button", { name: "Clear" })
        .click();
      const senses = await timeFills(
        page.getByRole("combobox", { name: "Word" }),
        words.slice(0, 5),
      );
      addMeasurement("the senses of a typed word", senses, 100);
    }
    await page.close();
  }
  return measurements;
}

async function timeFile(page: Page, label: string, text: string): Promise<number> {
  const time = await timeFileOpen(page, label, text);
  const actualText = await page.getByRole("textbox", { name: label, exact: true }).inputValue();
  if (actualText !== text || (await page.getByRole("alert").count()) > 0)
    throw new Error(`“${label}” did not load the file.`);
  return time;
}
