import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { loadExample } from "./load-example.ts";

// `npm run generate` writes these files.
const loadFromPublic = (id) => loadExample(id, (path) => readFile(`public/${path}`, "utf8"));
const countDistinct = (documents, key) => new Set(documents.map((document) => document[key])).size;

test("the worked examples need no fetch", async () => {
  const loadIds = async (id) =>
    (await loadExample(id, undefined)).map((document) => document.id).join(" ");
  expect(await loadIds("nine-titles")).toBe("c1 c2 c3 c4 c5 m1 m2 m3 m4");
  expect(await loadIds("cosmonauts")).toBe("d1 d2 d3 d4 d5 d6");
});

test("the State of the Union holds 233 speeches, without the transcribers' notes", async () => {
  const documents = await loadFromPublic("state-of-the-union");
  expect([countDistinct(documents, "source"), countDistinct(documents, "id")]).toEqual([
    233,
    documents.length,
  ]);
  expect(documents.find(({ id }) => id === "McKinley 1897 §2")).toMatchObject({
    metadata: { year: 1897, president: "William McKinley", party: "Republican" },
    position: 1,
  });
  const annotationPattern = /[([](?:applause|laughter)|&quot;|\[Footnote|THE PRESIDENT:|peace\.We/i;
  expect(
    documents.filter(({ text }) => annotationPattern.test(text.replace("the President:", ""))),
  ).toEqual([]);
});

test("General English has a document for each synset of WordNet 3.1", async () => {
  const documents = await loadFromPublic("general-english");
  expect([documents.length, countDistinct(documents, "id")]).toEqual([117_791, 117_791]);
  expect(documents.find(({ id }) => id === "dog.n.1")).toMatchObject({
    text: expect.stringMatching(/^dog, domestic dog, Canis familiaris: a member of the genus/),
    metadata: { "part of speech": "noun" },
  });
});

test("Moby-Dick runs from Ishmael to the orphan", async () => {
  const documents = await loadFromPublic("moby-dick");
  expect(documents[0]).toMatchObject({
    text: expect.stringMatching(/^Call me Ishmael\./),
    metadata: { chapter: 1, title: "Loomings" },
    source: "Chapter 1",
  });
  expect(documents.at(-1).text).toMatch(/another orphan\.$/);
});
