import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { searchLanguages, sharedTerms, translations } from "./cross-language-search.ts";
import { holdOut } from "./held-out.ts";
import { findMates, testLanguages } from "./mate-retrieval.ts";
import {
  getLanguageSegments,
  joinLanguages,
  listLanguages,
  separateLanguages,
} from "./segments.ts";

const dictionary = {
  cat: "кошка",
  dog: "собака",
  moon: "луна",
  bread: "хлеб",
  rain: "дождь",
  sea: "море",
};
const words = Object.keys(dictionary);
const translateText = (text) =>
  text
    .split(" ")
    .map((word) => dictionary[word] ?? word)
    .join(" ");
const createPairs = (texts) =>
  joinLanguages(texts.map((en) => ({ texts: { en, ru: translateText(en) } })));
/** Each of the 15 pairs of words is a text. */
const texts = words.flatMap((a, index) => words.slice(index + 1).map((b) => `${a} ${b}`));

test("a joined document returns its segments, regardless of their line breaks", () => {
  const [document] = joinLanguages([{ texts: { en: "One.\n \nTwo.", de: " ", ar: "واحد" } }]);
  expect(getLanguageSegments(document)).toEqual([
    { language: "en", text: "One.\nTwo." },
    { language: "ar", text: "واحد" },
  ]);
  expect(getLanguageSegments({ ...document, text: "Edited into one paragraph." })).toEqual([]);
});

test("any corpus with a language field is an unaligned one, if it has two languages", () => {
  const createDocument = (Lang) => ({
    id: Lang,
    text: "a\n\nb",
    metadata: { Lang },
    source: "",
    position: 0,
  });
  expect(listLanguages(["fr", "de", "fr"].map(createDocument))).toEqual(["fr", "de"]);
  expect(listLanguages(["fr", "fr"].map(createDocument))).toEqual([]);
});

test("a word and its one translation have the same row, and so a cosine of 1", async () => {
  const space = await buildSpace(createPairs(texts), { k: 6 });
  for (const word of words) {
    const [en, ru] = await translations(space, word, { limit: 1 });
    expect([en.terms[0].term, ru.terms[0].term]).toEqual([word, dictionary[word]]);
    expect(ru.terms[0].cosine).toBeCloseTo(1, 5);
  }
});

test.each([
  {},
  { method: "document" },
  { wordLengths: "equalised" },
  { lengthRemedy: "centre" },
  { weighting: "tf-idf" },
])("a hit's cosine is that of the query with its one language alone, under %o", async (options) => {
  const space = await buildSpace(createPairs([...texts, "cat cat sea the"]), { k: 4, ...options });
  const [, { hits }] = await searchLanguages(space, "cat moon", { limit: 16 });
  expect([hits.length, hits[0].text]).toEqual([16, "кошка луна"]);
  for (const { text, cosine } of hits)
    expect(cosine).toBeCloseTo(space.similarity("cat moon", text), 5);
});

test("a name is a word of both languages, and a word that is quoted once is not", async () => {
  const documents = joinLanguages([
    ...Array.from({ length: 8 }, () => ({ texts: { en: "cat", ru: "кошка" } })),
    { texts: { en: "Paris dog", ru: "Paris собака cat" } },
  ]);
  expect(await sharedTerms(await buildSpace(documents))).toEqual(["paris"]);
});

test("every fifth pair is held out, with any copy of it, and leaves no word in the space", async () => {
  const marked = texts.with(4, "cat zebra").with(0, "cat zebra");
  const { training, heldOut } = holdOut(createPairs(marked));
  expect(heldOut.map(({ id }) => id)).toEqual(["5", "10", "15"]);
  expect(training.map(({ id }) => id).join()).toBe("2,3,4,6,7,8,9,11,12,13,14");
  expect((await buildSpace(training)).terms).not.toContain("zebra");
  expect(holdOut(createPairs(marked), { every: 2, most: 3 }).heldOut).toEqual(heldOut);
});

test("ranks count ties against the mate, but not its copies, and no cosine is a miss", async () => {
  const space = await buildSpace(createPairs(texts), { k: 6 });
  const heldOut = joinLanguages(
    [
      ["cat", "кошка"],
      ["the cat", "кошка"],
      ["dog", "собака"],
      ["moon", "собака unknown"],
      ["zebra", "море"],
    ].map(([en, ru]) => ({ texts: { en, ru } })),
  );
  const { searches, ...totals } = await findMates(space, heldOut);
  // The word vectors are orthogonal, so all five candidates tie at cosine 0 for "moon".
  expect(searches.map(({ rank }) => rank)).toEqual([1, 1, 2, 5, undefined]);
  expect(searches[2].rival.text).toBe("собака unknown");
  expect(totals).toEqual({
    found: 2,
    accuracy: 0.4,
    chance: 0.2,
    meanReciprocalRank: expect.closeTo(2.7 / 5),
  });
});

test("scored in batches, every pair has the cosine that it has alone", async () => {
  const space = await buildSpace(createPairs(texts), { k: 5 });
  const inputs = Array.from({ length: 300 }, (_, index) => ({
    texts: { en: texts[index % 15], ru: translateText(`${texts[index % 13]} ${words[index % 6]}`) },
  }));
  const { searches } = await findMates(space, joinLanguages(inputs));
  expect(searches).toHaveLength(300);
  for (const { query, mate, cosine } of searches)
    expect(cosine).toBeCloseTo(space.similarity(query, mate), 5);
});

test("keywords find a name that the space has never seen", async () => {
  const space = await buildSpace(createPairs(texts));
  const heldOut = createPairs(["cat Oslo", "cat Lima", "dog"]);
  const { searches } = await findMates(space, heldOut, { method: "keywords" });
  expect(searches.map(({ rank }) => rank)).toEqual([1, 1, undefined]);
});

test("without alignment or a shared word, no translation is retrieved", async () => {
  expect(separateLanguages(createPairs(texts))).toHaveLength(30);
  const { aligned, unaligned, keywords } = await testLanguages(createPairs(texts), { k: 6 });
  expect([aligned.found, unaligned.found, keywords.found]).toEqual([3, 0, 0]);
});
