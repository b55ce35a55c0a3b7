import type { Page } from "@playwright/test";
import { join } from "node:path";
import { buildStateOfTheUnion } from "../scripts/examples/state-of-the-union.ts";
import {
  openApp,
  waitForWarmUp,
  timeInteraction,
  waitUntilReady,
  timeFills,
  timeKChanges,
  createUpload,
  type BenchContext,
  type Upload,
} from "./harness.ts";
import { toTiming, type Measurement } from "./results.ts";

const WORDS = ["work", "family", "law", "peace", "children", "public", "country"];

export async function benchLanguages(bench: BenchContext): Promise<Measurement[]> {
  const smallPage = await openApp(bench, "languages?corpus=human-rights");
  const measurements = await measureLanguages(smallPage, "Human Rights", "10", [20, 25, 30]);

  if (bench.dataDirectory) {
    const page = await openApp(bench, "languages");
    const directory = join(bench.dataDirectory, "ntrex-parallel");
    await openLanguageFiles(
      page,
      ["en.jsonl", "de.jsonl"].map((name) => join(directory, name)),
    );
    measurements.push(
      ...(await measureLanguages(page, "NTREX", "998", [280, 290, 300], "Every second")),
    );
  }

  const largePage = await openApp(bench, "languages");
  await openLanguageFiles(largePage, createMirroredSpeeches());
  const name = "State of the Union, mirrored";
  return [...measurements, ...(await measureLanguages(largePage, name, "1,000", [280, 290, 300]))];
}

/** A synthetic parallel corpus: the second language is the first in Cyrillic letters. */
function createMirroredSpeeches(): Upload {
  const english = buildStateOfTheUnion()
    .flatMap(({ text }) => text)
    .map((passage) => passage.replace(/\s+/g, " "))
    .join("\n");
  const shift = "а".charCodeAt(0) - "a".charCodeAt(0);
  const mirrored = english
    .toLowerCase()
    .replace(/[a-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + shift));
  return [createUpload("en.txt", english), createUpload("ru.txt", mirrored)];
}

async function measureLanguages(
  page: Page,
  corpus: string,
  pairs: string,
  ks: number[],
  holdOut?: string,
): Promise<Measurement[]> {
  const timeModeChange = (name: string): Promise<number> =>
    timeInteraction(page, () => page.getByRole("radio", { name }).check());
  const timeQuery = (label: string, suffix: string): Promise<number> =>
    timeFills(
      page.getByLabel(label),
      WORDS.map((word) => word + suffix),
    );
  await waitForWarmUp(page);
  const query = await timeQuery("A query in any language", " and equal rights");
  await timeModeChange("Translations");
  const word = await timeQuery("A word in any language", "");
  let buildTime = await timeModeChange("Held-out test");
  if (holdOut) {
    buildTime = await timeInteraction(page, () =>
      page.getByLabel("Hold out").selectOption({ label: holdOut }),
    );
  }
  await page.locator(".finding", { hasText: `of ${pairs} held-out` }).waitFor({ timeout: 1000 });
  const kChangeTime = await timeKChanges(
    page,
    ks.map((k) => k - 1),
  );
  // The reverse direction is uncached: its texts are folded in and its keywords indexed again.
  const scoreTime = await timeInteraction(page, () =>
    page.getByLabel("Query language").selectOption({ index: 1 }),
  );
  await page.close();
  return [
    toTiming(`${corpus}: a typed query`, query, 100),
    toTiming(`${corpus}: a typed word`, word, 100),
    { name: `${corpus}: build both test spaces and score`, value: buildTime / 1000, unit: "s" },
    {
      name: `${corpus}: score ${pairs} pairs three ways`,
      value: scoreTime / 1000,
      unit: "s",
      max: 2,
    },
    { name: `${corpus}: score them at another k`, value: kChangeTime / 1000, unit: "s", max: 2 },
  ];
}

/** Loads one file per language in the Languages view and waits for the space. */
export async function openLanguageFiles(page: Page, files: Upload): Promise<void> {
  await page.getByRole("button", { name: "Use your own languages" }).click();
  await page.getByLabel("Add files").setInputFiles(files);
  await page.getByRole("button", { name: "Build the space" }).click();
  await page.getByRole("button", { name: /^Corpus: English/ }).waitFor();
  await waitUntilReady(page);
}
