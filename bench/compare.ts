import { median } from "d3";
import { measureMedian, openApp, timeInteraction, type BenchContext } from "./harness.ts";
import { toTiming, type Measurement } from "./results.ts";
import { readExampleDocuments } from "./data.ts";

const WORDS = "river bank money loan water fish boat harbour ship sailor".split(" ");

export async function benchCompare(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, "compare?corpus=general-english");
  const getTextbox = (name: string): ReturnType<typeof page.getByRole> =>
    page.getByRole("textbox", { name, exact: true });
  // Each word lengthens the text, so some keystrokes need an uncached baseline.
  const keystrokes: number[] = [];
  for (let length = 1; length <= WORDS.length; length++) {
    keystrokes.push(
      await timeInteraction(page, () =>
        getTextbox("Text B").fill(WORDS.slice(0, length).join(" ")),
      ),
    );
  }

  await timeInteraction(page, () => page.getByRole("radio", { name: "All against all" }).check());
  await page.context().grantPermissions(["clipboard-write"]);
  const glosses = await readExampleDocuments("general-english");
  const allPairsTime = await measureMedian([0, 1, 2], async (offset) => {
    const texts = Array.from({ length: 500 }, (_, index) => glosses[200 * index + offset].text);
    // Pasted, since Playwright's fill has the browser lay the box out again for every line.
    await page.evaluate((list) => navigator.clipboard.writeText(list), texts.join("\n"));
    await getTextbox("The texts").selectText();
    return timeInteraction(page, () => page.keyboard.press("ControlOrMeta+V"));
  });
  await page.close();
  return [
    toTiming("General English: a keystroke, with z", median(keystrokes)!, 100),
    toTiming("General English: the slowest of ten", Math.max(...keystrokes), 100),
    toTiming("General English: 500 texts all against all", allPairsTime, 1000),
  ];
}
