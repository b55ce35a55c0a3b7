import { expect, test } from "vitest";
import { buildSpace } from "../space/build-space.ts";
import { suggestLanguage } from "./stop-words.ts";

const pets = ["The cat has 2 Cats", "A dog and the cat", "The Dog ran", "cat fish fish"];
const getTerms = async (texts, options = {}) => (await buildSpace(texts, options)).terms.join(" ");

test.each([
  [{}, "cat cats dog fish ran"],
  [{ stopWords: "none" }, "a and cat cats dog fish has ran the"],
  [{ extraStopWords: ["FISH", "ran"] }, "cat cats dog"],
  [{ keepNumbers: true }, "2 cat cats dog fish ran"],
  [{ keepCase: true }, "Cats Dog cat dog fish ran"],
  [{ minDocuments: 2 }, "cat dog"],
  [{ maxDocumentShare: 0.5 }, "cats dog fish ran"],
  [{ maxTerms: 3 }, "cat dog fish"],
  [{ excludedTerms: ["dog"] }, "cat cats fish ran"],
  [{ stemming: "english" }, "cat dog fish ran"],
  [{ stemming: "english", excludedTerms: ["cat"] }, "dog fish ran"],
])("with %j the terms are %s", async (options, terms) => {
  expect(await getTerms(pets, options)).toBe(terms);
});

test("from 30 documents on, a term must be in two of them", async () => {
  const texts = (count) => Array.from({ length: count }, (_, j) => `lone${j} pair${j >> 1}`);
  expect(await getTerms(texts(29))).toContain("lone0");
  expect(await getTerms(texts(30))).not.toContain("lone");
});

test("a stem is shown as its most frequent word, and matches words that the corpus lacks", async () => {
  const space = await buildSpace(["studies studies study", "studied plants", "plant"], {
    stemming: "english",
  });
  expect(space.terms).toEqual(["plant", "studies"]);
  expect(space.similarity("studying", "studies")).toBeCloseTo(1, 6);
});

test("each ignored word of a text has its reason", async () => {
  const space = await buildSpace(pets, { minDocuments: 2, excludedTerms: ["dog"] });
  const words = space.lexicon.analyzeText("cat of 77 fish dog zebra constructor");
  expect(words.map(({ reason }) => reason)).toEqual([
    undefined,
    "stop word",
    "number",
    "too rare",
    "excluded",
    "not in the corpus",
    "not in the corpus",
  ]);
});

test("the labels of a matrix are its terms as they stand", async () => {
  const space = await buildSpace(
    [
      {
        text: "",
        termCounts: [
          ["C++", 2],
          ["the", 0.5],
        ],
      },
      {
        text: "",
        termCounts: [
          ["New York", 3],
          ["__proto__", 1],
        ],
      },
    ],
    { weighting: "raw" },
  );
  expect(space.terms).toEqual(["C++", "New York", "__proto__", "the"]);
  expect(space.singularValues[1]).toBeCloseTo(Math.hypot(2, 0.5), 6);
  expect([...space.lexicon.countTerms("c++, New York City").keys()]).toEqual([0, 1]);
});

test.each([
  ["german", ["Der Hund läuft mit dem Ball in den Garten", "Die Katze ist nicht auf der Mauer"]],
  [
    "french",
    ["Le chien court dans le jardin avec une balle", "La chatte est sur le mur et elle dort"],
  ],
  [undefined, ["The dog runs in a garden with the ball", "A cat is on the wall and it sleeps"]],
  [undefined, ["cosmonaut moon car", "astronaut moon"]],
])("the suggested stop list is %s", async (language, texts) => {
  const { model } = await buildSpace(texts);
  expect(suggestLanguage(model.counts.vocabulary, "english")).toBe(language);
});
