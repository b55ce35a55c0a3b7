import { readFile } from "node:fs/promises";
import { examples, type ExampleId } from "../../examples/examples.ts";
import { loadExample } from "../../examples/load-example.ts";
import { buildSpace } from "../space/build-space.ts";
import type { Space } from "../space/space.ts";

const spaceCache = new Map<ExampleId, Promise<Space>>();

/**
 * Returns a bundled example's space, built once per test file. The two largest take seconds, so
 * their tests belong in reference-values.test.ts. `npm run generate` writes the examples' files.
 */
export function getExampleSpace(id: ExampleId) {
  if (!spaceCache.has(id)) spaceCache.set(id, buildExampleSpace(id));
  return spaceCache.get(id)!;
}

async function buildExampleSpace(id: ExampleId) {
  const documents = await loadExample(id, (path) => readFile(`public/${path}`, "utf8"));
  return buildSpace(documents, examples[id].settings);
}
