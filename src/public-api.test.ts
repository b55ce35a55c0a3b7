import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Space } from "./engine/space/space.ts";
import { loadExample } from "./examples/load-example.ts";
import * as lsa from "./index.ts";
import { createLibraryCalls } from "./testing/library-calls.ts";

// These snapshots pin the released API against accidental change. They do not show that a result is
// correct: the tests beside each function do. Update one only together with the changelog.

/** Returns the sorted paths of a result's fields, and the sum of its numbers' magnitudes. */
function summarizeResult(result) {
  const paths = new Set<string>();
  let magnitude = 0;
  function visit(value, path) {
    if (value instanceof Space) return;
    if (typeof value === "number" && Number.isFinite(value)) magnitude += Math.abs(value);
    if (typeof value !== "object" || value === null) paths.add(path);
    else if (Symbol.iterator in value) for (const element of value) visit(element, `${path}[]`);
    else for (const [key, member] of Object.entries(value)) visit(member, `${path}.${key}`);
  }
  visit(result, "");
  return { fields: [...paths].sort(), magnitude: magnitude.toPrecision(5) };
}

test("the library's exports keep their names", () => {
  expect(Object.keys(lsa).sort()).toMatchSnapshot();
});

test("the library's functions keep their result fields and values", async () => {
  const passages = await loadExample("moby-dick", async (path) =>
    readFileSync(`public/${path}`, "utf8"),
  );
  const documents = passages.slice(0, 600).map((passage, index) => ({
    ...passage,
    metadata: { author: `Author ${Math.floor(index / 50)}` },
  }));
  const space = await lsa.buildSpace(documents, { dimensions: 40 });
  expect(space.settings).toMatchSnapshot("default settings");
  for (const [name, call] of Object.entries(createLibraryCalls(space))) {
    expect(summarizeResult(await call())).toMatchSnapshot(name);
  }
});
