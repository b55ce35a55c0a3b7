import type { CorpusDocument } from "../../text/document.ts";
import { metadataFields, type MetadataField } from "../metadata-fields.ts";
import { splitNames } from "./names.ts";

const PERSON_FIELD_NAME =
  /\b(?:(?:co)?author|president|speaker|writer|person|people|user|username|reviewer|sender|student|owner|creator|artist|poet|member|participant|researcher|contributor|respondent|character|byline|auteur|autor|autore|autoren|verfasser)s?\b|^(?:from|who|by|au)$|\bby$/;
/** Fields with capitalized values that are not people, and attributes of a person. */
const NON_PERSON_FIELD_NAME =
  /\b(?:title|subject|topic|category|label|section|chapter|party|city|country|state|place|location|journal|venue|publisher|book|file|genre|company|affiliation|institution|department|keyword|count|number|age|gender|type|role|date|year|score|rating)s?\b/;
const FULL_NAME =
  /^(?!(?:The|An?) )\p{Lu}[\p{L}\p{M}.'’-]*,?(?: [\p{L}\p{M}.'’-]+){0,3} \p{Lu}[\p{L}\p{M}.'’-]*$/u;

const MAX_SAMPLED_CELLS = 200;
/** Required of a field whose name does not indicate people. */
const MIN_FULL_NAME_FRACTION = 0.8;

/**
 * Infers the metadata field that names people, from the field names and up to 200 values of each.
 * @returns The field's name, or `undefined` if no field qualifies.
 */
export function guessPersonField(documents: readonly CorpusDocument[]): string | undefined {
  let best: { name?: string; score: number } = { score: 0 };
  for (const field of metadataFields(documents)) {
    const score = scoreField(field);
    if (score > best.score) best = { name: field.name, score };
  }
  return best.name;
}

function scoreField({ name, values }: MetadataField): number {
  const heading = name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_.-]/gu, " ")
    .toLowerCase()
    .trim();
  const names = values
    .slice(0, MAX_SAMPLED_CELLS)
    .flatMap(({ value }) => splitNames(String(value)));
  if (names.length < 2 || NON_PERSON_FIELD_NAME.test(heading)) return 0;
  const fullNameFraction =
    names.filter((candidate) => FULL_NAME.test(candidate)).length / names.length;
  if (PERSON_FIELD_NAME.test(heading)) return (heading.includes(" ") ? 2 : 2.5) + fullNameFraction;
  if (/^(?:full |last |sur)?names?$/.test(heading)) return 1 + fullNameFraction;
  return fullNameFraction >= MIN_FULL_NAME_FRACTION ? fullNameFraction : 0;
}
