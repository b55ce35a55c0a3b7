import { expect, test } from "vitest";
import { computeSpanSteps } from "../../../engine/methods/dialogue/coverage.ts";
import { norm } from "../../../engine/space/vectors.ts";
import { closeTo } from "../../../engine/testing/worked-examples.ts";
import { computePartsLayout } from "./parts-layout.ts";
import * as fc from "fast-check";

test("the four arrows are to scale and lead head to tail to the turn's tip", async () => {
  const vector = fc
    .array(fc.integer({ min: -3, max: 3 }), { minLength: 4, maxLength: 4 })
    .filter((values) => values.some(Boolean))
    .map((values) => Float64Array.from(values));
  const property = fc.property(vector, fc.array(vector, { minLength: 1 }), (target, turns) => {
    const { cosine, parts } = computeSpanSteps(target, turns).at(-1);
    const lengths = Object.fromEntries(
      Object.entries(parts).map(([name, part]) => [name, norm(part) / norm(turns.at(-1))]),
    );
    const { tip, arrows } = computePartsLayout(cosine, lengths);
    let position = [0, 0];
    for (const { part, from, to } of arrows) {
      expect(from).toEqual(closeTo(position, 9));
      expect(Math.hypot(to[0] - from[0], to[1] - from[1])).toBeCloseTo(lengths[part], 9);
      position = to;
    }
    expect(tip).toEqual(closeTo(position, 9));
    expect([tip[0], Math.hypot(...tip)]).toEqual(closeTo([cosine, 1], 9));
  });
  await fc.assert(property, { seed: 6 });
});
