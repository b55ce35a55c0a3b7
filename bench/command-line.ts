import { parseArgs } from "node:util";

/** Parses `[DATA_DIRECTORY] [--only NAME,NAME]` and selects the named `suites`. */
export function parseCommandLine<Suite>(suites: Record<string, Suite>): {
  dataDirectory?: string;
  selected: [string, Suite][];
} {
  const { values, positionals } = parseArgs({
    options: { only: { type: "string" } },
    allowPositionals: true,
  });
  const names = values.only?.split(",") ?? Object.keys(suites);
  const unknownName = names.find((name) => !Object.hasOwn(suites, name));
  if (unknownName)
    throw new Error(`“${unknownName}” is not one of ${Object.keys(suites).join(", ")}.`);
  return { dataDirectory: positionals[0], selected: names.map((name) => [name, suites[name]]) };
}
