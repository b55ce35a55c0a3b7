import type { Locator, Page } from "@playwright/test";
import {
  measureMedian,
  openApp,
  waitUntilReady,
  timeInteraction,
  timeFills,
  getViewLink,
  type BenchContext,
} from "./harness.ts";
import type { Measurement } from "./results.ts";

/** Terms absent from the examples, so each one changes a text's vector and length. */
const WORDS = ["gravity", "air", "falls", "ground", "quickly", "path", "motion"];
const LONG_DIALOGUE_TURNS = 30;

/** Typing and sliding in the Context and Dialogue views, on General English. */
export async function benchAdaptive(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, "context?corpus=general-english");
  const getSlider = (name: string): Locator => page.getByRole("slider", { name });
  const times: Record<string, number> = {};
  times["Context: type in an expectation"] = await timeAppendedWords(page, "Expectation A");
  times["Context: move δ"] = await timeFills(getSlider("Threshold δ"), [0.3, 0.7, 1]);
  times["Context: move the simulation"] = await timeFills(
    getSlider("Dimensions where C = A"),
    [20, 60, 90],
  );

  await getViewLink(page, "Dialogue").click();
  await waitUntilReady(page);
  times["Dialogue: type in a turn"] = await timeAppendedWords(page, "Turn 2");
  times["Dialogue: type in the expectation"] = await timeAppendedWords(page, "Expectation A");
  const nextTurn = page.getByRole("textbox", { name: "Next turn" });
  times["Dialogue: add a turn"] = await measureMedian(WORDS, async (word) => {
    await nextTurn.fill(`the ${word} of a thrown ball`);
    return timeInteraction(page, () => nextTurn.press("Enter"));
  });

  const turns = page.getByRole("list", { name: "Turns" }).getByRole("listitem");
  for (let turn = await turns.count(); turn < LONG_DIALOGUE_TURNS; turn++) {
    await nextTurn.fill(
      `${WORDS[turn % 7]} ${WORDS[turn % 5]} ${"runner ".repeat(turn % 6)} speed`,
    );
    await nextTurn.press("Enter");
  }
  await waitUntilReady(page);
  times[`Dialogue: type in one of ${LONG_DIALOGUE_TURNS} turns`] = await timeAppendedWords(
    page,
    "Turn 4",
  );
  await page.close();
  return Object.entries(times).map(([name, value]) => ({ name, value, unit: "ms", max: 100 }));
}

function timeAppendedWords(page: Page, name: string): Promise<number> {
  const textbox = page.getByRole("textbox", { name, exact: true });
  return measureMedian(WORDS, async (word) => {
    const text = `${await textbox.inputValue()} ${word}`;
    return timeInteraction(page, () => textbox.fill(text));
  });
}
