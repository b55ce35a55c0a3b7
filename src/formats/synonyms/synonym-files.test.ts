import { expect, test } from "vitest";
import { readNamedTexts } from "./named-texts.ts";
import { readRatedPairs, readWordPairs } from "./pairs.ts";
import { readQuestions } from "./questions.ts";
import { readWordList } from "./word-list.ts";

test.each([
  "big, cold, large, wet, large\nreply, answer, comment, text, answer",
  "big,cold,*large,wet\r\nreply,answer*,comment,text\r\n",
  "big | cold | large | wet | B\nreply | answer | comment | text | a",
  "1\tbig\tcold\tlarge\twet\t2\n2\treply\tanswer\tcomment\ttext\t1",
  "big cold large wet Large\nreply answer comment text answer",
  "id;word;answer;A;B;C\n7;big;large;cold;large;wet\n8;reply;answer;answer;comment;text",
  "Question,Choice 1,Choice 2,Choice 3,Key\nbig,cold,large,wet,2\nreply,answer,comment,text,1",
  "word,synonym,distractor1,distractor2\nbig,large,wet,cold\nreply,answer,text,comment",
  '[{"word":"big","choices":["cold","large","wet"],"answer":"large"},{"word":"reply","choices":["answer","comment","text"],"answer":"answer"}]',
])("questions read the same from %j", async (text) => {
  expect(await readQuestions(text)).toEqual([
    { word: "big", choices: ["cold", "large", "wet"], key: 1 },
    { word: "reply", choices: ["answer", "comment", "text"], key: 0 },
  ]);
});

test("a first question about “answer” is no header, and a question needs no key", async () => {
  expect(await readQuestions("question, answer, query, text")).toEqual([
    { word: "question", choices: ["answer", "query", "text"], key: undefined },
  ]);
});

test.each([
  ["big, cold, large, 0", "has the key “0”"],
  ["big, cold, large, e", "has the key “e”"],
  ["a, b, c, *d\nbig, *cold, *large", "Line 2, “big”, has more than one key"],
  ["big, cold, cold, large", "“cold” twice"],
  ["big, large, large", "at least two choices"],
  ["word,a,b,key\nbig,cold,large,lrage", "Line 2, “big”, has the key “lrage”"],
])("%j is rejected", async (text, message) => {
  await expect(readQuestions(text)).rejects.toThrow(message);
});

test.each([
  "cat\tdog\t7.5\nsun\tfork\t-1",
  "cat, dog, 7.5\nsun, fork, −1",
  "Word 1;Word 2;Human (mean)\ncat;dog;7,5\nsun;fork;-1",
  "word1\tword2\tPOS\tSimLex999\tconc\ncat\tdog\tN\t7.5\t4\nsun\tfork\tN\t-1\t5",
  "id,score,sentence1,sentence2\n1,7.5,cat,dog\n2,-1,sun,fork",
  "7.5\tcat\tdog\n-1\tsun\tfork",
])("rated pairs read the same from %j", async (text) => {
  expect((await readRatedPairs(text)).pairs).toEqual([
    { a: "cat", b: "dog", rating: 7.5 },
    { a: "sun", b: "fork", rating: -1 },
  ]);
});

test("pairs of ids keep their first row, another column can be chosen, and a bad rating is named", async () => {
  expect((await readRatedPairs("1\t2\t0.3\n1\t3\t0.24")).pairs[0]).toEqual({
    a: "1",
    b: "2",
    rating: 0.3,
  });
  const selected = await readRatedPairs("x\ty\t1\t5\nx\tz\t2\t6", { rating: "Column 4" });
  expect(selected.pairs.map(({ rating }) => rating)).toEqual([5, 6]);
  await expect(readRatedPairs("a\tb\t1\nc\td\t2\ne\tf\thigh")).rejects.toThrow("line 3, “high”");
  expect(await readWordPairs("word, antonym\nhot, cold")).toEqual([["hot", "cold"]]);
});

test.each([
  '{"id": "1", "text": "Cats, and dogs."}\n{"id": "2", "text": "A fork."}',
  "1\tCats, and dogs.\n2\tA fork.",
  'text,id\n"Cats, and dogs.",1\nA fork.,2',
  "Cats, and dogs.\nA fork.",
])("named texts read the same from %j", async (text) => {
  expect([...(await readNamedTexts(text))]).toEqual([
    ["1", "Cats, and dogs."],
    ["2", "A fork."],
  ]);
});

test.each([
  "fruit: apple, pear\npet: cat, dog",
  "fruit: apple pear\npet: cat dog",
  "fruit:\napple\npear\n\npet:\ncat\ndog",
  "apple,fruit\npear,fruit\ncat,pet\ndog,pet",
  "fruit\tapple\nfruit\tpear\npet\tcat\npet\tdog",
  "Category,Word\nfruit,apple\nfruit,pear\npet,cat\npet,dog",
])("categories read the same from %j", async (text) => {
  expect((await readWordList(text)).map(({ word, category }) => `${category} ${word}`)).toEqual([
    "fruit apple",
    "fruit pear",
    "pet cat",
    "pet dog",
  ]);
});

test.each([
  "title, author\ncat, dog",
  "title author cat dog",
  "title\nauthor\ncat\ndog\ncat",
  "title; author; cat; dog",
])("a plain list reads the same from %j", async (text) => {
  expect(await readWordList(text)).toEqual(
    ["title", "author", "cat", "dog"].map((word) => ({ word })),
  );
});
