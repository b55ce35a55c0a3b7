import { expect, test } from "vitest";
import { createRandom } from "../../../engine/random.ts";
import { decodeIds, encodeIds } from "./id-runs.ts";

test("ids that differ in a final number form one run", () => {
  expect(encodeIds(["d7", "d9", "d8", "whale", "a §1"])).toEqual([
    ["d", [7, 2, -1]],
    "whale",
    ["a §", [1]],
  ]);
});

test("any list of ids survives a round trip through JSON", () => {
  const random = createRandom(1);
  const parts = ["", "0", "00", "7", "19", "9007199254740993", "d", "-", ".", "\n", "٣"];
  const drawPart = () => parts[Math.floor(random() * parts.length)];
  const ids = Array.from({ length: 3000 }, () => drawPart() + drawPart() + drawPart());
  expect(decodeIds(JSON.parse(JSON.stringify(encodeIds(ids))))).toEqual(ids);
});
