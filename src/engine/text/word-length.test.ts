import { expect, test } from "vitest";
import { readProject, writeProject } from "../../formats/project/space-file.ts";
import { buildSpace } from "../space/build-space.ts";
import { findWords, splitWords } from "./words.ts";

test.each(["a", "é", "𐐨"])("a term has at most 100 characters of %s", async (letter) => {
  const text = `${letter.repeat(100)} ${letter.repeat(101)}`;
  const space = await buildSpace([text, "cats"]);
  expect(space.terms.toSorted()).toEqual([letter.repeat(100), "cats"].sort());
  expect(space.lexicon.analyzeText(text).map(({ reason }) => reason)).toEqual([
    undefined,
    "too long",
  ]);
});

test.each(["x", "ж", "x’"])("a word of 10 million characters of %s is truncated", async (unit) => {
  const text = `cats ${unit.repeat(1e7 / unit.length)}x dogs`;
  const space = await buildSpace([text, "cats mice"], { stemming: "english" });
  expect(space.terms).toEqual(["cats", "dogs", "mice"]);
  expect(space.model.tokens.words.map(({ length }) => length)).toEqual([4, 101, 4, 4]);
  expect(findWords(text)[1]).toMatchObject({ start: 5, end: 1e7 + 6 });
});

test.each(["我们在大学学习语言和历史", "ภาษาไทยเป็นภาษาที่สวยงาม"])(
  "a long unpunctuated run of %s is segmented as Intl.Segmenter segments it whole",
  (phrase) => {
    const run = phrase.repeat(1000);
    const segments = new Intl.Segmenter("en", { granularity: "word" }).segment(run);
    expect(splitWords(run)).toEqual(Array.from(segments, ({ segment }) => segment));
  },
);

test("a long word inside an unspaced run is one truncated word", () => {
  expect(splitWords(`大学${"x".repeat(20_000)}历史`)).toEqual([
    "大学",
    `${"x".repeat(100)}…`,
    "历史",
  ]);
});

test("a corpus of overlong words names the limit", async () => {
  await expect(buildSpace(["x".repeat(200), "y".repeat(200)])).rejects.toThrow(
    "No terms are left after removing words longer than 100 characters.",
  );
});

test.each([true, false])("a stored overlong term is dropped (withTexts: %s)", async (withTexts) => {
  // Format version 1 had no limit: rename a term to what it could store.
  const longWord = "z".repeat(500);
  const stored = await buildSpace(["cats zzz", "cats dogs", "dogs mice"]);
  const { documents, tokens, counts } = stored.model;
  documents[0].text = `cats ${longWord}`;
  for (const words of [tokens.words, counts.vocabulary.forms, counts.vocabulary.keys]) {
    words[words.indexOf("zzz")] = longWord;
  }
  const { space } = await readProject(await writeProject(stored, { withTexts }));
  expect(space.terms).toEqual(["cats", "dogs", "mice"]);
  expect(space.documents[0].text).toBe(`cats ${longWord}`);
});
