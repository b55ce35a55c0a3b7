import { expect, test } from "vitest";
import { getConflictFinder } from "./conflicts.ts";
import { getNameKey, splitNames } from "./names.ts";
import { guessPersonField } from "./person-field.ts";
import { getAuthorIndex } from "./author-index.ts";
import { buildAuthorSpace } from "./testing/planted.ts";

test.each([
  ["Ann Lee; Bo Ray", ["Ann Lee", "Bo Ray"]],
  ["Ann Lee, Bo Ray", ["Ann Lee", "Bo Ray"]],
  ["Ann Lee, Bo Ray, and Cy Fox", ["Ann Lee", "Bo Ray", "Cy Fox"]],
  ["Ann Lee & Bo Ray | Cy Fox et al.", ["Ann Lee", "Bo Ray", "Cy Fox"]],
  ["Lee, Ann", ["Lee, Ann"]],
  ["Van Buren, Martin", ["Van Buren, Martin"]],
  ["Lee, Ann B. and Ray, Bo", ["Lee, Ann B.", "Ray, Bo"]],
  ["García Márquez, Gabriel José; Ray, Bo", ["García Márquez, Gabriel José", "Ray, Bo"]],
  ["Lee, A., Ray, B. C., & Fox, C.", ["Lee, A.", "Ray, B. C.", "Fox, C."]],
  ["Lee A, Ray B", ["Lee A", "Ray B"]],
  ["Lee AB, Ray BC", ["Lee AB", "Ray BC"]],
  ["Martin Luther King, Jr., Bo Ray", ["Martin Luther King, Jr.", "Bo Ray"]],
  [`['Ann Lee', "Bo O'Ray"]`, ["Ann Lee", "Bo O'Ray"]],
  ["Department of Health and Human Services", ["Department of Health and Human Services"]],
  ["Ann Lee and Food and Drug Administration", ["Ann Lee", "Food and Drug Administration"]],
  [
    "Office of Science and Technology, Department of Energy",
    ["Office of Science and Technology", "Department of Energy"],
  ],
  ["Sandy Anderson", ["Sandy Anderson"]],
  ["王伟、李娜", ["王伟", "李娜"]],
  [" ; n/a; - ", []],
])("the cell %s is cut into its names", (cell, names) => {
  expect(splitNames(cell)).toEqual(names);
});

test("the guess about commas can be overruled", () => {
  expect(splitNames("Ann, Bo", "commas")).toEqual(["Ann", "Bo"]);
  expect(splitNames("Oil and Gas, Ltd; Bo", "semicolons")).toEqual(["Oil and Gas, Ltd", "Bo"]);
  expect(splitNames("Ann; Bo", "never")).toEqual(["Ann; Bo"]);
});

test("case, spacing, accents, full stops and the surname's place do not change the lookup key", () => {
  const spellings = ["José A. Weiß", " JOSE  A WEISS", "Jose\u0301\u00a0A.Weiß", "weiß, josé a."];
  expect(new Set(spellings.map(getNameKey)).size).toBe(1);
  const others = ["Reviewer 1", "Reviewer 11", "1-12", "11-2", "C++", "C#", "कमल", "कमला"];
  expect(new Set(others.map(getNameKey)).size).toBe(others.length);
});

test("a document counts once for each of its authors, under their commonest spelling", async () => {
  const cells = ["ann lee", "Ann Lee; Bo", "Ann Lee; Lee, Ann", "Bo, Cy", undefined, "__proto__"];
  const { people } = getAuthorIndex((await buildAuthorSpace(cells)).model, "author", "guess");
  expect(people.map(({ name, documents }) => [name, documents])).toEqual([
    ["Ann Lee", [0, 1, 2]],
    ["Bo", [1, 3]],
    ["Cy", [3]],
    ["__proto__", [5]],
  ]);
});

async function getNames(cells, corrections = []) {
  const { people } = getAuthorIndex(
    (await buildAuthorSpace(cells)).model,
    "author",
    "guess",
    corrections,
  );
  return people
    .map(({ spellings }) => spellings.toSorted().join(" = "))
    .sort((a, b) => (a < b ? -1 : 1));
}

test("names that differ in a diacritic or a space are different people", async () => {
  const cells = ["Li Na", "Lina", "Nguyễn Văn Hùng", "Nguyễn Văn Hưng"];
  expect(await getNames([...cells, cells[2].normalize("NFD")])).toHaveLength(4);
});

test("corrections override merges and splits", async () => {
  const cells = ["Bo; Procter & Gamble", "Fox, Day", "José Ray", "Jose Ray", "ann", "Ann"];
  expect(await getNames(cells)).toEqual([
    "Ann = ann",
    "Bo",
    "Fox, Day",
    "Gamble",
    "Jose Ray",
    "José Ray",
    "Procter",
  ]);
  const corrections = [
    { action: "keep", values: ["Procter & Gamble"] },
    { action: "split", values: ["Fox, Day"] },
    { action: "merge", values: ["José Ray", "Jose Ray"] },
    { action: "separate", values: ["ann", "Ann"] },
  ];
  expect(await getNames(cells, corrections)).toEqual([
    "Ann",
    "Bo",
    "Day",
    "Fox",
    "Jose Ray = José Ray",
    "Procter & Gamble",
    "ann",
  ]);
});

const knownNames = [
  "Ann Lee",
  "Alan Lee",
  "John Adams",
  "John Quincy Adams",
  "Bo B. Ray",
  "Cy Fox",
  "C. Fox",
];

test.each([
  ["  ann   LEE ", ["Ann Lee"]],
  ["annlee", ["Ann Lee"]],
  ["ann lee,john adams", ["Ann Lee", "John Adams", "John Quincy Adams"]],
  ["annlee, johnadams", ["Ann Lee", "John Adams"]],
  ["Lee, Ann, Adams, John", ["Ann Lee", "John Adams", "John Quincy Adams"]],
  ["Dr Ann Lee (Leeds, UK) <ann@example.org>", ["Ann Lee"]],
  ["Ann Lee*, Bo Ray2", ["Ann Lee", "Bo B. Ray"]],
  ["A. Lee", ["Ann Lee", "Alan Lee"]],
  ["Ray BB", ["Bo B. Ray"]],
  ["Bo Ray", ["Bo B. Ray"]],
  ["Cy Fox", ["Cy Fox", "C. Fox"]],
  ["Ann Other; Zoe Lee", []],
  ["Lee, Zoe", []],
  ["", []],
])("a paper by “%s” is barred to all who may have written it", async (authors, expected) => {
  const authorIndex = getAuthorIndex((await buildAuthorSpace(knownNames)).model, "author", "guess");
  const names = getConflictFinder(authorIndex)(authors).people.map(
    (person) => authorIndex.people[person].name,
  );
  expect(names.sort()).toEqual(expected.toSorted());
});

test.each([
  [{ year: [1, 2], party: ["Free Soil", "Old Whig"], president: ["Polk", "Taft"] }, "president"],
  [{ author_count: [1, 2], "Author(s)": ["lee; ray", "fox"] }, "Author(s)"],
  [{ authorEmail: ["a@b.c", "d@e.f"], Authors: ["Ann Lee", "Bo Ray"] }, "Authors"],
  [{ userId: [17, 18] }, "userId"],
  [{ folder: ["Jane Austen", "Mark Twain"] }, "folder"],
  [{ title: ["Moby Dick", "Jane Eyre"], topic: ["sea", "love"] }, undefined],
  [{ author: ["Ann Lee", "Ann Lee"] }, undefined],
])("of the fields %j, the person is %s", (fields, expected) => {
  const documents = [0, 1].map((index) => ({
    id: `${index}`,
    text: "",
    source: "",
    position: index,
    metadata: Object.fromEntries(
      Object.entries(fields).map(([name, values]) => [name, values[index]]),
    ),
  }));
  expect(guessPersonField(documents)).toBe(expected);
});
