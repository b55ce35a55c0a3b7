import { expect } from "vitest";
import { examples } from "../../examples/examples.ts";
import { loadExample } from "../../examples/load-example.ts";
import { buildSpace } from "../space/build-space.ts";

/** Builds one of the two small examples from its text, with its default settings and `options`. */
export async function buildWorkedExample(id: "nine-titles" | "cosmonauts", options = {}) {
  const documents = await loadExample(id, () => Promise.reject(new Error("It needs no file.")));
  return buildSpace(documents, { ...examples[id].settings, ...options });
}

/** Returns `expect.closeTo` matchers for use in `toEqual`. */
export function closeTo(values: number[], decimals = 4) {
  return values.map((value) => expect.closeTo(value, decimals));
}
