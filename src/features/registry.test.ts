import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { features } from "./registry.ts";

test("every feature directory is registered under its own name", () => {
  const directories = readdirSync(import.meta.dirname, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("__"))
    .map(({ name }) => name);
  expect(features.map(({ route }) => route).sort()).toEqual(directories.sort());
});

test("state keys, which are stored in URLs and saved work, keep their names and areas", () => {
  const fields = features.flatMap(({ state }) => Object.values(state));
  expect(fields.map(({ area, key }) => `${area} ${key}`).sort()).toMatchSnapshot();
});
