import { expect, test } from "vitest";
import { buildSpace } from "./build-space.ts";
import { assertFitsInMemory } from "./memory.ts";

test("a corpus at the stated limits is not rejected", () => {
  const size = { terms: 400_000, documents: 300_000, entries: 25_000_000, dimensions: 500 };
  expect(() => assertFitsInMemory(size)).not.toThrow();
});

test("a space that would not fit is rejected before it is decomposed, with dimensions that would", async () => {
  const texts = Array.from({ length: 320_000 }, (_, j) => `a${j} a${j + 1} b${j >> 1}`);
  const stages = [];
  const options = { dimensions: 1000, onProgress: ({ stage }) => stages.push(stage) };
  const error = await buildSpace(texts, options).catch((thrown) => thrown);
  expect(error.message).toMatch(/would need about 7\.\d GB.*fewer dimensions/);
  expect(error.remedies).toMatchObject([{ change: { dimensions: 800 } }]);
  expect(stages).not.toContain("decomposing");
});
