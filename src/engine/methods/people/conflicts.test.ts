import { expect, test } from "vitest";
import { assignReviewers } from "./assign-reviewers.ts";
import { buildAuthorSpace } from "./testing/planted.ts";

const CELLS_BY_AUTHOR = {
  "Ann Lee": [
    "Ann Lee PhD",
    "Ann Lee, Ph.D.",
    "Ann Lee, MD, MPH",
    "Ann Lee, M.D.",
    "Ann Lee, FRCP",
    "Prof. Dr. Ann Lee",
    "Ann Lee - University of Leeds",
    "Ann Lee – Leeds",
    "Ann Lee University of Leeds",
    "Ann Lee: Leeds",
    "Ann Lee ann@example.org",
    "Ann Lee [Leeds]",
    "Ann Lee {1}",
    "Ann Lee¹,²",
    "Ann Lee1,2*",
    "Ann Leeᵃ",
    "Zoe Kim/Ann Lee",
    "Zoe Kim&Ann Lee",
    "Zoe Kim + Ann Lee",
    "Zoe Kim und Ann Lee",
    "Zoe Kim y Ann Lee",
    "Zoe Kim Ann Lee",
    "1. Zoe Kim 2. Ann Lee",
    "Zoe Kim (with Ann Lee)",
    "Presenter: Ann Lee",
    "ann.lee@example.org",
    "alee@example.org",
    "lee_a2@example.org",
    "LEE Ann",
    "Lee A.",
    "Lee AB, Kim Z",
    "Kim, Z., Lee, A.B.",
    "Kim Z., Lee A.",
    "Lee et al.",
    "Lee",
    "Kim and Lee",
    "Lee, MIT",
    "Ann Lee-Smith",
    "Ann Smith (née Lee)",
    "Annie Lee",
    "Ann B. C. Lee",
    '["Zoe Kim", "Ann Lee"]',
    '[{"name": "Ann Lee"}]',
    "Zoe Kim<br>Ann Lee",
    "Ann\nLee",
    "Ａｎｎ Ｌｅｅ",
    "Ann Lee (Leeds",
    "Ann Lee https://orcid.org/0000-0001",
  ],
  "Søren Møller": ["Soren Moller", "Soeren Moeller", "S. Moller", "S{\\o}ren M{\\o}ller"],
  "Łukasz Wałęsa": ["Lukasz Walesa", "Walesa, L."],
  "Jürgen Müller": [
    "Juergen Mueller",
    "Jurgen Muller",
    'J. M{\\"u}ller',
    "J&uuml;rgen M&uuml;ller",
    "J?rgen M?ller",
  ],
  "María García López": ["Maria Garcia", "M. García-López", "García, María", "Maria Lopez"],
  "Carlos Ruiz": ["Carlos Ruiz Zafón", "Ruiz Zafón, Carlos", "C. Ruiz-Zafon"],
  "Robert Okafor": [
    "Rob Okafor",
    "Bob Okafor",
    "Okafor, Bob",
    "Robert Okafr",
    "Robert 'Bob' Okafor",
  ],
  "Liz O'Brien": ["Elizabeth O’Brien", "Elizabeth O Brien", "E. OBrien"],
  "Xiaoming Wang": ["Wang Xiaoming", "Xiao-Ming Wang", "WANG Xiao Ming", "X.-M. Wang"],
  "Pieter van der Berg": ["P. Vanderberg", "Berg, Pieter van der", "van der Berg P"],
  "Иван Петров": ["Ivan Petrov", "Петров И. С."],
  王伟: ["王伟（北京大学）", "李娜 王伟", "王伟教授", "王 伟"],
  "Ian Christian": ["I. Christian"],
  "Reviewer 1": ["reviewer1", "Reviewer 1/Zoe Kim"],
};
const space = await buildAuthorSpace([...Object.keys(CELLS_BY_AUTHOR), "Reviewer 11", "Alan Lee"]);

async function assignPaper(authors) {
  const { papers } = await assignReviewers(space, [{ text: "word1 word2 word4", authors }]);
  return papers[0];
}

test.each(Object.entries(CELLS_BY_AUTHOR))(
  "%s is barred however the cell is written",
  async (name, cells) => {
    const failures = [];
    for (const cell of cells) {
      const { barred } = await assignPaper(cell);
      const others = barred.filter((other) => other !== name && other !== "Alan Lee");
      if (!barred.includes(name) || others.length > 0) failures.push([cell, barred]);
    }
    expect(failures).toEqual([]);
  },
);

test.each([
  ["Ann Lee, PhD - University of Leeds; Bob Okafor <bob@example.org>", []],
  ["Lee, A., Müller, J., & Wang, X.", []],
  ["Ann Lee (Leeds, UK) / Soren Moller", []],
  ["Ann Lee; Zoe Kim", ["Zoe Kim"]],
  ["Ann Lee, Zoe Kim", ["Zoe Kim"]],
  ["Ann Lee; Kim, Zoe", ["Kim, Zoe"]],
  ["Ann Lee et al.", ["et al."]],
  ["Ann Lee; zk7@example.org", ["zk7"]],
  ["Ann Lee; 李娜", ["李娜"]],
  ["Alice Lee", ["Alice Lee"]],
])("the unresolved authors of “%s” are %j", async (cell, expected) => {
  expect(await assignPaper(cell)).toMatchObject({
    unresolvedAuthors: expected,
    areAuthorsResolved: expected.length === 0,
  });
});

test("a paper without authors is not reported as resolved", async () => {
  expect((await assignPaper("")).areAuthorsResolved).toBe(false);
});

test.each([
  "Lee AB",
  "Lee A.",
  "LEE Annabel",
  "Ann Lee1",
  "Ann Lee, MD",
  "Ann Lee (Leeds)",
  "Ann Lee/Zoe Kim",
  "ann.lee@example.org",
  "Lee",
])("a reviewer whom the corpus calls “%s” is barred from a paper by Ann Lee", async (name) => {
  const other = await buildAuthorSpace([name, "Bo Ray", "Cy Fox", "Di Oak"]);
  const papers = [{ text: "word1 word2 word4", authors: "Ann Lee" }];
  expect((await assignReviewers(other, papers)).papers[0].barred).toEqual([name]);
});
