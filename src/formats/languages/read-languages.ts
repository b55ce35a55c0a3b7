import {
  isLanguageField,
  joinSegments,
  MAX_LANGUAGES,
} from "../../engine/methods/languages/segments.ts";
import type { CorpusDocument } from "../../engine/text/document.ts";
import type { InputFile } from "../corpus/list-files.ts";
import { guessSplit } from "../corpus/guess-split.ts";
import { createMetadataConverter } from "../corpus/metadata.ts";
import { checkDocumentCount } from "../limits.ts";
import { makeUniqueNames, formatQuantity } from "../utilities.ts";
import { alignById, applyKeyColumn } from "./by-id.ts";
import { alignByPosition, type Alignment } from "./by-position.ts";
import { readSubcorpora } from "./read-subcorpora.ts";
import { splitSegments } from "../corpus/split.ts";
import { getNonEmptySegments, LanguageError, AS_UNALIGNED } from "./subcorpus.ts";
import type { LanguageOptions, Subcorpus } from "./subcorpus.ts";
import { findMisalignment } from "../../engine/methods/languages/misalignment.ts";

export interface JoinedCorpus {
  documents: CorpusDocument[];
  /** "id", "line", "paragraph" or "row". Undefined for unaligned texts. */
  alignedBy?: string;
  notes: string[];
}

/**
 * Reads a parallel corpus in two or more languages.
 * @param files One table with all the languages, or one file or directory per language.
 * @param options Alignment and language options. Omitted options are guessed.
 * @returns The `documents` for `buildSpace`, what they are `alignedBy`, and `notes` on skipped or
 * missing text.
 * @throws InputError If a file is unreadable or a text could be paired with the wrong translation.
 */
export async function readLanguages(
  files: InputFile[],
  options: LanguageOptions = {},
): Promise<JoinedCorpus> {
  const { subcorpora, notes: diagnostics } = await readSubcorpora(files, options);
  const joined = joinSubcorpora(subcorpora, options);
  return { ...joined, notes: [...diagnostics, ...joined.notes] };
}

export function joinSubcorpora(all: Subcorpus[], options: LanguageOptions): JoinedCorpus {
  const subcorpora = all.filter(({ language }) => language !== null);
  const languages = subcorpora.map(({ language }) => language!.trim());
  const isAligned = options.align !== "none";
  checkLanguages(subcorpora, languages, isAligned);
  const aligned = isAligned ? alignSubcorpora(subcorpora, options) : undefined;
  if (aligned && !options.trustAlignment) assertAligned(subcorpora, aligned);
  const rows = (aligned?.rows ?? toUnalignedRows(subcorpora)).filter((row) =>
    row.some((segment) => segment?.text),
  );
  checkDocumentCount(rows.length);

  const firstColumns = rows.map((row) => row.findIndex((segment) => segment?.text));
  const names = new Set(subcorpora.map(({ name }) => name));
  const fields = rows.map((row, index) =>
    (row[firstColumns[index]]!.fields ?? []).filter(
      ([name]) => !isLanguageField(name) && !names.has(name),
    ),
  );
  const toMetadata = createMetadataConverter(fields);
  const ids = makeUniqueNames(
    rows.map((row, index) => {
      const { id, line } = row[firstColumns[index]]!;
      return isAligned ? id || `d${index + 1}` : `${languages[firstColumns[index]]} ${id || line}`;
    }),
  );
  const documents = rows.map((row, index) => {
    const texts = languages.map((language, column) => ({
      language,
      text: row[column]?.text ?? "",
    }));
    return joinSegments(ids[index], texts, toMetadata(fields[index]));
  });
  const diagnostics = languages.flatMap((language, at) => {
    const missingIds = isAligned ? ids.filter((_, index) => !rows[index][at]?.text) : [];
    if (missingIds.length === 0) return [];
    return `${language} is missing for ${formatQuantity(missingIds.length, "text")} of ${rows.length.toLocaleString("en")}, such as “${missingIds[0]}”. The other languages are kept there.`;
  });
  return { documents, alignedBy: aligned?.method, notes: diagnostics };
}

function alignSubcorpora(subcorpora: Subcorpus[], options: LanguageOptions): Alignment {
  if (subcorpora[0].unit === "cell" || options.align === "position") {
    return alignByPosition(subcorpora, options);
  }
  const hasIds = (subcorpus: Subcorpus): boolean =>
    getNonEmptySegments(subcorpus).every(({ id }) => id !== undefined);
  const keyed = applyKeyColumn(subcorpora) ?? (subcorpora.every(hasIds) ? subcorpora : undefined);
  return keyed ? alignById(keyed, options) : alignByPosition(subcorpora, options);
}

function checkLanguages(subcorpora: Subcorpus[], languages: string[], isAligned: boolean): void {
  const unnamed = subcorpora[languages.indexOf("")] as Subcorpus | undefined;
  if (unnamed) throw new LanguageError(`“${unnamed.name}” needs the name of its language.`);
  const count = new Set(languages).size;
  const duplicateIndex = languages.findIndex(
    (language, index) => languages.indexOf(language) < index,
  );
  if (isAligned && duplicateIndex >= 0) {
    const first = subcorpora[languages.indexOf(languages[duplicateIndex])];
    throw new LanguageError(
      `“${first.name}” and “${subcorpora[duplicateIndex].name}” are both ${languages[duplicateIndex]}.`,
    );
  }
  if (count < 2) {
    throw new LanguageError(
      `There is ${count === 0 ? "no" : "only one"} language so far. Add a file for another, or give a table with a column for each.`,
    );
  }
  if (count > MAX_LANGUAGES) {
    throw new LanguageError(`There are ${count} languages, and the limit is ${MAX_LANGUAGES}.`);
  }
}

/** Puts each segment in its own row. Prose is split as `readCorpus` would split it. */
function toUnalignedRows(subcorpora: Subcorpus[]): Alignment["rows"] {
  return subcorpora.flatMap((subcorpus, column) => {
    const { text } = subcorpus;
    return (text ? splitSegments(text, guessSplit(text)) : getNonEmptySegments(subcorpus)).map(
      (segment) => subcorpora.map((_, index) => (index === column ? segment : undefined)),
    );
  });
}

/** Throws a `LanguageError` that names the line at which a subcorpus stops matching the first. */
function assertAligned(subcorpora: Subcorpus[], { rows }: Alignment): void {
  for (let column = 1; column < subcorpora.length; column++) {
    const pairs = rows.flatMap((row) =>
      row[0]?.text && row[column]?.text ? { source: row[0], target: row[column]! } : [],
    );
    const misalignment = findMisalignment(
      pairs.map(({ source }) => source.text),
      pairs.map(({ target }) => target.text),
    );
    if (!misalignment) continue;
    const { index, offset } = misalignment;
    const [first, other] = [subcorpora[0].name, subcorpora[column].name].map((name) => `“${name}”`);
    const { source } = pairs[index];
    const position = subcorpora[0].unit === "file" ? `“${source.id}”` : `line ${source.line}`;
    const cause =
      offset === undefined
        ? "the lengths of the paired texts are unrelated, as if they were in another order"
        : `the texts of ${other} appear ${formatQuantity(Math.abs(offset), subcorpora[0].unit === "cell" ? "row" : subcorpora[column].unit)} ${offset < 0 ? "earlier" : "later"} than their counterparts, judging by lengths, names and numbers`;
    throw new LanguageError(
      `${first} and ${other} seem misaligned from about ${position} of ${first}: ${cause}.`,
      [{ label: "Keep these pairs", change: { trustAlignment: true } }, AS_UNALIGNED],
    );
  }
}
