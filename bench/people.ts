import type { Page } from "@playwright/test";
import { randomLcg } from "d3";
import {
  measureMedian,
  openApp,
  waitForWarmUp,
  timeInteraction,
  timeKChanges,
  timeClick,
  timeFileOpen,
  createUpload,
  chooseCorpusFile,
  type BenchContext,
} from "./harness.ts";
import { toTiming, prefixNames, type Measurement } from "./results.ts";

const PAPER_COUNT = 1000;

interface Case {
  topics: string[];
  ks: readonly number[];
  createPaper: (index: number) => string;
}

export async function benchPeople(bench: BenchContext): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const [personCount, ks] of [
    [6, [3, 4, 5]],
    [1000, [280, 290, 300]],
  ] as const) {
    const page = await openApp(bench, "people");
    const generateText = createTextGenerator(personCount);
    const lines = Array.from({ length: 5 * personCount }, (_, index) =>
      JSON.stringify({ author: `Person ${index % personCount}`, text: generateText(index) }),
    );
    const file = createUpload("people.jsonl", lines.join("\n"));
    await timeInteraction(page, () => chooseCorpusFile(page, file));
    await waitForWarmUp(page);
    const createPaper = (index: number): string =>
      `Person ${index % personCount},${generateText(index)}`;
    const topics = [0, 1, 2].map((index) => generateText(index).slice(0, 30));
    const name = `${personCount.toLocaleString("en")} people`;
    measurements.push(...(await measurePeople(name, page, { topics, ks, createPaper })));
  }

  const page = await openApp(bench, "people?corpus=state-of-the-union");
  const topics = ["slavery", "the canal", "gold and silver", "health insurance", "oil prices"];
  const words =
    "war peace tax bank gold canal navy treaty health school oil trade land court farm".split(" ");
  const random = randomLcg(0.5);
  const createPaper = (): string =>
    `Abraham Lincoln,${Array.from({ length: 100 }, () => words[Math.floor(words.length * random() ** 2)]).join(" ")}`;
  return [
    ...measurements,
    ...(await measurePeople("State of the Union", page, {
      topics,
      ks: [280, 290, 300],
      createPaper,
    })),
  ];
}

/**
 * Returns a generator of 100-word texts. Each person uses one range of the vocabulary; ranges
 * overlap more at low indices.
 */
function createTextGenerator(personCount: number): (index: number) => string {
  const random = randomLcg(0.25);
  return (index) => {
    const start = Math.floor(4 * personCount * ((index % personCount) / personCount) ** 2);
    return Array.from(
      { length: 100 },
      () => `w${(random() < 0.5 ? start : 0) + Math.floor(200 * random() ** 2)}`,
    ).join(" ");
  };
}

async function measurePeople(
  name: string,
  page: Page,
  { topics, ks, createPaper }: Case,
): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  const timeFill = (label: string, text: string): Promise<number> =>
    timeInteraction(page, () =>
      page.getByLabel(label, { exact: true }).and(page.locator("input, textarea")).fill(text),
    );
  for (const mode of ["Similar people", "Communities", "Experts", "Reviewers"]) {
    await timeClick(page.getByRole("radio", { name: mode }));
    measurements.push(toTiming(`move k in ${mode}`, await timeKChanges(page, ks), 100));
    if (mode !== "Experts") continue;
    const typingTime = await measureMedian(topics, (topic) => timeFill("Topic", topic));
    measurements.push(toTiming("type a topic", typingTime, 100));
  }
  const createTable = (count: number): string =>
    [
      "title,authors,abstract",
      ...Array.from({ length: count }, (_, index) => `Paper ${index},${createPaper(index)}`),
    ].join("\n");
  const editTime = await measureMedian([12, 12, 12], (count) =>
    timeFill("Papers", createTable(count)),
  );
  const openTime = await timeFileOpen(page, "Papers", createTable(PAPER_COUNT), "papers.csv");
  await page.locator(".finding").getByText("1,000 papers each get").waitFor({ timeout: 1000 });
  const loadInput = page.getByRole("spinbutton", { name: "Maximum load" });
  const defaultLimit = Number(await loadInput.getAttribute("placeholder"));
  const limitTime = await timeFill("Maximum load", `${defaultLimit - 1}`);
  await page.close();
  return prefixNames(`People, ${name}`, [
    ...measurements,
    toTiming("type in 12 papers", editTime, 100),
    toTiming("open and assign 1,000 papers", openTime, 2000),
    toTiming("assign them under the tightest limit", limitTime, 2000),
  ]);
}
