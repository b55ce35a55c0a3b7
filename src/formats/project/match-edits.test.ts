import { expect, test } from "vitest";
import { readCorpus } from "../read-corpus.ts";
import { noEdits } from "./edits.ts";
import { matchEdits } from "./match-edits.ts";

const TABLE = `name,text,other
Zoë,Cats chase mice. Mice hide in the café.,red barn
Bob,Dogs chase cats. Cats climb trees.,
Eve,Mice eat cheese. Cheese smells.,old shed
`;
const BASE = { idColumn: null, textColumns: ["text"], split: "whole" };

async function matchAcross(before, after, edits, applied = noEdits) {
  const files = [{ name: "pets.csv", bytes: new TextEncoder().encode(TABLE) }];
  const [previous, next] = await Promise.all(
    [before, after].map((options) => readCorpus(files, { ...BASE, ...options })),
  );
  return matchEdits({ ...noEdits, ...edits }, previous, next, applied);
}

const createEdits = (editedId, excludedId) => ({
  texts: [{ id: editedId, text: "edited" }],
  excluded: [excludedId],
});

test.each([
  ["an encoding", {}, { encoding: "windows-1252" }, ["d1", "d3"], ["d1", "d3"]],
  ["an id column", {}, { idColumn: "name" }, ["d1", "d3"], ["Zoë", "Eve"]],
  [
    "an encoding that changes the ids",
    { idColumn: "name" },
    { idColumn: "name", encoding: "windows-1252" },
    ["Zoë", "Eve"],
    ["ZoÃ«", "Eve"],
  ],
  ["a text column with an empty cell", {}, { textColumns: ["other"] }, ["d1", "d3"], ["d1", "d3"]],
  ["a header row", {}, { headerRow: 0, textColumns: undefined }, ["d1", "d3"], ["d2", "d4"]],
])("edits follow their documents through a change of %s", async (_, before, after, from, to) => {
  expect(await matchAcross(before, after, createEdits(...from))).toEqual({
    applied: createEdits(...to),
    unmatched: noEdits,
  });
});

test("after a split, an exclusion covers the segments and an edited text is unmatched", async () => {
  const { applied, unmatched } = await matchAcross(
    {},
    { split: "sentence" },
    createEdits("d1", "d3"),
  );
  expect(applied.texts).toEqual([]);
  expect(applied.excluded).toEqual([expect.stringMatching(/^d3/), expect.stringMatching(/^d3/)]);
  expect(unmatched).toEqual({ texts: [{ id: "d1", text: "edited" }], excluded: [] });
});

test("an edit replaces neither a newer edit nor a document that has taken its id", async () => {
  const texts = ["d1", "Eve", "added"].map((id) => ({ id, text: "older" }));
  const newer = { texts: [{ id: "Zoë", text: "newer" }], excluded: [] };
  const { applied, unmatched } = await matchAcross({}, { idColumn: "name" }, { texts }, newer);
  expect(applied.texts).toEqual([...newer.texts, texts[2]]);
  expect(unmatched.texts).toEqual(texts.slice(0, 2));
});
