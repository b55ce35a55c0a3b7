import { expect, test } from "vitest";
import { getNameAt, createNameList, findNameRow } from "./name-list.ts";

test("a name is found whole, never as a part of one or across two", () => {
  const names = ["cats", "up", "cat", "", "🐈"];
  const list = createNameList(names);
  expect(names.map((_, row) => getNameAt(list, row))).toEqual(names);
  expect(names.map((name) => findNameRow(list, name))).toEqual([0, 1, 2, 3, 4]);
  expect(["catsup", "su", "at"].map((name) => findNameRow(list, name))).toEqual([-1, -1, -1]);
});
