import * as fc from "fast-check";
import { expect, test } from "vitest";
import { selectTopK } from "./top-k.ts";

test("it agrees with a stable sort that leaves out NaN", async () => {
  const scores = fc.array(fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constant(NaN)), {
    size: "large",
    maxLength: 200,
  });
  const property = fc.property(scores, fc.nat(20), (values, limit) => {
    const sorted = [...values.keys()]
      .filter((index) => !Number.isNaN(values[index]))
      .sort((a, b) => values[b] - values[a]);
    expect(selectTopK(values, limit)).toEqual(sorted.slice(0, limit));
  });
  await fc.assert(property, { seed: 3 });
});
