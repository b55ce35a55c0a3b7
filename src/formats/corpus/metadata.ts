import type { Metadata } from "../../engine/text/document.ts";
import type { Entry } from "../parse-context.ts";

type Fields = Entry["fields"];

/** No leading zero, no comma, and at most 15 integer digits, which a float64 represents exactly. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE][-+]\d{1,2})?$/;
/** Such as "1.234", which is an integer in many European locales. */
const GROUPED_THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/;

/**
 * Returns a function that converts fields to metadata. A field is numeric only if all its values in
 * `allFields` are unambiguous numbers.
 */
export function createMetadataConverter(allFields: Fields[]): (fields: Fields) => Metadata {
  const candidates = new Map<string, Set<string> | null>();
  for (const fields of allFields) {
    for (const [name, value] of fields) {
      const values = candidates.get(name);
      if (values === null || !value) continue;
      if (PLAIN_NUMBER.test(value)) candidates.set(name, (values ?? new Set<string>()).add(value));
      else candidates.set(name, null);
    }
  }
  const numericFields = new Set<string>();
  for (const [name, values] of candidates) {
    if (values && areUnambiguous([...values])) numericFields.add(name);
  }
  return (fields) =>
    Object.fromEntries(
      fields
        .filter(([, value]) => value)
        .map(([name, value]) => [name, numericFields.has(name) ? Number(value) : value]),
    );
}

function areUnambiguous(values: string[]): boolean {
  const decimals = values.filter((value) => value.includes("."));
  const mayBeThousands =
    decimals.length > 0 && decimals.every((value) => GROUPED_THOUSANDS.test(value));
  // Sections 1.1 and 1.10 are not the same.
  return !mayBeThousands && new Set(decimals.map(Number)).size === decimals.length;
}
