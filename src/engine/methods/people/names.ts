/** Modes for splitting a cell into names. "guess" applies heuristics to each comma. */
export type NameSplit = "guess" | "commas" | "semicolons" | "never";

const SEMICOLON = /[;|\n；]/;
const CONJUNCTION = /(?:^|\s)(?:and|&|\/)\s|、/i;
const COMMA = /[,，]/;
const SUFFIX = /^(?:jr|sr|ii|iii|iv|ph\.? ?d|m\.?sc|mba|mph|inc|ltd|llc)\.?$/i;
const INITIALS = /^(?:\p{L}\.[ -]?)*\p{L}\.?$/u;
const OMITTED_AUTHORS = /\bet al\b\.?|\band others$/gi;
const EMPTY_NAME = /^(?:n\/a|null|none|unknown|[^\p{L}\p{N}]*)$/iu;

const ORGANIZATION =
  /\b(?:department|dept|ministry|office|bureau|agency|administration|commission|committee|council|board|institut[eo]?s?|univ(?:ersi\p{L}+)?|college|school|faculty|cent(?:er|re)s?|laborator(?:y|ies)|labs?|hospital|academy|association|society|foundation|organi[sz]ation|authority|services?|division|corporation|company|inc|ltd|llc|gmbh)(?!\p{L})/iu;
/** An organization's name that can continue past a conjunction or a comma. */
const OPEN_ORGANIZATION = new RegExp(
  `${ORGANIZATION.source} (?:of|for|on) |^(?:the )?(?:national|federal|international|royal) `,
  "iu",
);

export function isOrganization(name: string): boolean {
  return ORGANIZATION.test(name);
}

/** Returns lower-case words, given names first, without punctuation but with diacritics. */
export function normalizeName(name: string): string[] {
  const segments = name.split(COMMA).map((segment) => segment.trim());
  const isInverted = segments.length > 1 && !SUFFIX.test(segments[1]);
  return (isInverted ? [segments[1], segments[0], ...segments.slice(2)] : segments)
    .join(" ")
    .toUpperCase()
    .toLowerCase()
    .normalize("NFKD")
    .replace(/['’"\p{Cf}]/gu, "")
    .split(/[\s._\p{Pd}[\]]+/u)
    .filter(Boolean);
}

/** A lookup key that also ignores diacritics and spaces: equal for "Ann Lée", "AnnLee" and "Lee, Ann". */
export function getNameKey(name: string): string {
  // Spaces between digits are retained, so that the ids "1-12" and "11-2" differ.
  return normalizeName(name)
    .join(" ")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/(?<!\d) | (?!\d)/g, "");
}

export function hasNameSeparator(cell: string): boolean {
  return [SEMICOLON, CONJUNCTION, COMMA].some((separator) => separator.test(cell));
}

/** Returns the names as written. `isKnown` tests whether a name occurs alone in another cell. */
export function splitNames(
  cell: string,
  split: NameSplit = "guess",
  isKnown: (name: string) => boolean = () => false,
): string[] {
  return splitEntries(cell, split, isKnown).flatMap(({ names }) => names);
}

/** Splits a cell at its unambiguous separators, and each entry at conjunctions and commas. */
export function splitEntries(
  cell: string,
  split: NameSplit,
  isKnown: (name: string) => boolean,
): { entry: string; names: string[] }[] {
  const entries = cleanNames(
    split === "never" ? [cell] : cell.replace(OMITTED_AUTHORS, "").split(SEMICOLON),
  );
  return entries.map((entry) => {
    if (split === "never" || split === "semicolons") return { entry, names: [entry] };
    const names = cleanNames(entry.split(CONJUNCTION)).flatMap((conjunct) => {
      const segments = joinInitials(cleanNames(conjunct.split(COMMA)));
      const isOneName =
        split === "guess" &&
        segments.length === 2 &&
        !OPEN_ORGANIZATION.test(segments[1]) &&
        (entries.length > 1 || isSurnameFirst(segments, isKnown));
      return isOneName ? conjunct : segments;
    });
    return { entry, names: split === "guess" ? joinOrganizations(entry, names, isKnown) : names };
  });
}

/** Rejoins the parts of "Department of Health and Human Services" and "Food and Drug Administration". */
function joinOrganizations(
  entry: string,
  names: string[],
  isKnown: (name: string) => boolean,
): string[] {
  const joined: string[] = [];
  for (const name of names) {
    const previous = joined.at(-1);
    const isContinuation =
      previous !== undefined &&
      !isKnown(name) &&
      !OPEN_ORGANIZATION.test(name) &&
      (OPEN_ORGANIZATION.test(previous) || (isOrganization(name) && !previous.includes(" ")));
    const start = isContinuation ? entry.indexOf(previous) : -1;
    const end = start < 0 ? -1 : entry.indexOf(name, start + previous!.length);
    if (end < 0) joined.push(name);
    else joined[joined.length - 1] = entry.slice(start, end + name.length);
  }
  return joined;
}

/** "Lee, Ann" is one person and "Ann Lee, Bo Ray" two. "Ann, Bo" is two if either is known alone. */
function isSurnameFirst(segments: string[], isKnown: (name: string) => boolean): boolean {
  if (segments.some((segment) => segment.includes(",") && !SUFFIX.test(segment.split(", ")[1])))
    return false;
  const [surname, givenNames] = segments.map((segment) => segment.split(",")[0].split(" "));
  const fullGivenNames = givenNames.filter((word, index) => index === 0 || !INITIALS.test(word));
  const endsInInitial = surname.length > 1 && INITIALS.test(surname.at(-1)!);
  return (
    !endsInInitial &&
    (surname.length === 1 || fullGivenNames.length === 1) &&
    !segments.some(isKnown)
  );
}

/** In "Lee, A., Ray, B., Jr.", attaches the initials and the suffix to the preceding segment. */
function joinInitials(segments: string[]): string[] {
  const joined: string[] = [];
  for (const segment of segments) {
    const last = joined.at(-1);
    const followsSurname = last !== undefined && !last.includes(",") && !INITIALS.test(last);
    if (
      last !== undefined &&
      (SUFFIX.test(segment) || (followsSurname && INITIALS.test(segment)))
    ) {
      joined[joined.length - 1] = `${last}, ${segment}`;
    } else joined.push(segment);
  }
  return joined;
}

/** Trims whitespace and the brackets and quotes of a serialized list, and drops empty names. */
function cleanNames(names: string[]): string[] {
  return names
    .map((name) => name.replace(/\s+/g, " ").replace(/^[ ,['"]+|[ ,\]'"]+$/g, ""))
    .filter((name) => !EMPTY_NAME.test(name));
}
