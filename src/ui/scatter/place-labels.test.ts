import * as fc from "fast-check";
import { expect, test } from "vitest";
import { placeLabels } from "./place-labels.ts";

const size = { width: 400, height: 300 };
const request = fc.record({
  position: fc.tuple(fc.nat(size.width), fc.nat(size.height)),
  width: fc.integer({ min: 5, max: 120 }),
  height: fc.constantFrom(15, 45),
  canDisplace: fc.boolean(),
  spacing: fc.nat(10),
});

const areApart = (a, b) =>
  Math.max(a.left, b.left) >= Math.min(a.left + a.width, b.left + b.width) ||
  Math.max(a.top, b.top) >= Math.min(a.top + a.height, b.top + b.height);

test("labels stay inside the plot, and off each other and the obstacles", async () => {
  const obstacle = { left: 180, top: 130, width: 40, height: 40 };
  await fc.assert(
    fc.property(fc.array(request, { minLength: 20, maxLength: 60 }), (requests) => {
      const boxes = placeLabels(requests, [obstacle], size).map(({ box }) => box);
      expect(boxes.length).toBeGreaterThan(0);
      boxes.forEach((box, index) => {
        expect(Math.min(box.left, 400 - box.left - box.width)).toBeGreaterThan(-1e-9);
        expect(Math.min(box.top, 300 - box.top - box.height)).toBeGreaterThan(-1e-9);
        expect([obstacle, ...boxes.slice(0, index)].every((other) => areApart(box, other))).toBe(
          true,
        );
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("twelve displaceable labels of one point are all placed", () => {
  const requests = Array(12).fill({
    position: [200, 150],
    width: 60,
    canDisplace: true,
    spacing: 3,
  });
  expect(placeLabels(requests, [], size)).toHaveLength(12);
});
