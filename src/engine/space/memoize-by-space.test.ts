import { expect, test } from "vitest";
import { buildWorkedExample } from "../testing/worked-examples.ts";
import { memoizeBySpace } from "./memoize-by-space.ts";

test.each([
  ["model", { k: 3, method: "context" }, true],
  ["vectors", { k: 3 }, true],
  ["vectors", { method: "context" }, false],
  ["vectors", { wordLengths: "equalised" }, false],
  ["vectors", { lengthRemedy: "centre" }, false],
  ["k", { k: 2 }, true],
  ["k", { k: 3 }, false],
])(
  "a result that depends on %s, after the change %o, is cached: %s",
  async (dependency, change, isCached) => {
    const space = await buildWorkedExample("nine-titles");
    const getResult = memoizeBySpace(dependency, () => ({}));
    expect(getResult(space) === getResult(space.with(change))).toBe(isCached);
  },
);
