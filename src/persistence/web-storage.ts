import * as v from "valibot";

// Web storage holds only preferences and journals, so blocked access is not an error.

type StorageArea = "localStorage" | "sessionStorage";

/** Other sites may share the origin, as on GitHub Pages. */
const PREFIX = "lsa-explorer/";

export function readStorageItem<Value>(
  area: StorageArea,
  name: string,
  schema: v.GenericSchema<unknown, Value>,
): Value | undefined {
  return ignoreErrors(() => v.parse(schema, JSON.parse(window[area].getItem(PREFIX + name) ?? "")));
}

/** Stores `value` as JSON, or removes the item if `undefined`. Returns whether that succeeded. */
export function writeStorageItem(area: StorageArea, name: string, value: unknown): boolean {
  const isWritten = ignoreErrors(() => {
    if (value === undefined) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  });
  return isWritten ?? false;
}

export function listStorageKeys(area: StorageArea, prefix: string): string[] {
  return (ignoreErrors(() => Object.keys(window[area])) ?? [])
    .filter((key) => key.startsWith(PREFIX + prefix))
    .map((key) => key.slice(PREFIX.length));
}

function ignoreErrors<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
