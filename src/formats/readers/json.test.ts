import { expect, test } from "vitest";
import { readPasted, readFiles, getInputError } from "../testing/read.ts";

const a = { id: "a", text: "cats purr", year: 1990 };
const b = { id: "b", text: "dogs bark", year: 1991 };
const lines = `${JSON.stringify(a)}\n${JSON.stringify(b)}\n`;

test.each(
  Object.entries({
    lines,
    list: JSON.stringify([a, b], null, 2),
    wrapped: JSON.stringify({ description: "Animals", tags: ["x", "y", "z"], data: [a, b] }),
    "by id": JSON.stringify({ a: { ...a, id: undefined }, b: { ...b, id: undefined } }),
    "by column": JSON.stringify({ id: ["a", "b"], text: [a.text, b.text], year: [1990, 1991] }),
    pandas: JSON.stringify({
      id: { 0: "a", 1: "b" },
      text: { 0: a.text, 1: b.text },
      year: { 0: 1990, 1: 1991 },
    }),
  }),
)("JSON gives the same documents under any name: %s", async (_, json) => {
  for (const name of ["a.json", "a.jsonl", "Pasted text.txt"]) {
    const { ids, texts, metadata } = await readFiles({ [name]: json });
    expect({ ids, texts, metadata }).toEqual({
      ids: ["a", "b"],
      texts: ["cats purr", "dogs bark"],
      metadata: [{ year: 1990 }, { year: 1991 }],
    });
  }
});

test("strings are documents, in a list or by their ids", async () => {
  expect((await readPasted('["cats purr", "dogs bark"]')).texts).toEqual([
    "cats purr",
    "dogs bark",
  ]);
  expect((await readPasted('{"x": "cats purr", "y": "dogs bark"}')).ids).toEqual(["x", "y"]);
});

test("a broken line is named and the rest loads, even when it is the first", async () => {
  const { ids, problems } = await readFiles({ "a.jsonl": `{"id": \n${lines}\n{"text": "cut` });
  expect(ids).toEqual(["a", "b"]);
  expect(problems).toEqual([
    ["broken", 1],
    ["broken", 5],
  ]);
});

test("broken JSON is rejected", async () => {
  const { message } = await getInputError(
    readFiles({ "a.json": '[\n  {"text": "cats"},\n  {"text": }\n]' }),
  );
  expect(message).toContain("not valid JSON");
});

test("nested fields, lists and long ids survive", async () => {
  const { documents } = await readFiles({
    "a.jsonl":
      '{"id": 1234567890123456789, "text": "call: 1234567890123456789", "by": {"name": "Jo"}, "tags": ["x", "y"], "no": null}',
  });
  expect(documents[0].id).toBe("1234567890123456789");
  expect(documents[0].text).toBe("call: 1234567890123456789");
  expect(documents[0].metadata).toEqual({ "by.name": "Jo", tags: "x, y" });
});

test("files of one object each are named after the files", async () => {
  const { ids, metadata } = await readFiles({
    "x.json": '{"body": "cats purr", "n": 1}',
    "y.json": '{"body": "dogs bark", "n": 2}',
  });
  expect([ids, metadata]).toEqual([
    ["x", "y"],
    [{ n: 1 }, { n: 2 }],
  ]);
});
