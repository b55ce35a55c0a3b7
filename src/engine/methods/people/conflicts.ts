import { memoize } from "../../cache.ts";
import type { AuthorIndex, Person } from "./author-index.ts";
import { getMatchWords, isMisspelling, isNameWord, isShortForm } from "./name-matching.ts";
import { isOrganization, normalizeName, splitNames } from "./names.ts";

export interface AuthorMatch {
  /** Indices of everyone who may be an author. */
  people: number[];
  /** The parts of the cell that match no person in the author index. */
  unresolved: string[];
}

type ConflictFinder = (authors: string) => AuthorMatch;

/** One spelling of a person's name, as match words, given names first. */
interface Spelling {
  person: number;
  words: string[];
  /** Whether a number was removed from `words`. */
  hasNumber?: boolean;
}

/** `explained` holds the words of the text that a confident match accounts for. */
interface TextMatch {
  people: number[];
  explained: Set<string>;
}

interface Span {
  text: string;
  start: number;
  length: number;
}

const BRACKETED = /\([^()]*\)|\[[^[\]]*\]|<[^<>]*>|（[^（）]*）/g;
const EMAIL = /([\p{L}\p{N}._+'-]+)@[\p{L}\p{N}.-]+/gu;
const URL_OR_ORCID = /https?:\/\/[^\s,;]+|\borcid\b:?/gi;
const AUTHOR_SEPARATOR = /[;|\n\r\t；、/\\&+•·]|\s(?:and|AND|und|with|et(?! al))\s/;
const PART_SEPARATOR = /[,，:]|\s\p{Pd}+\s|[–—]/u;
const OMITTED_AUTHORS = /\bet\.? al\b\.?|\band (?:others|colleagues)\b/gi;
/** The longest run of words that is compared with a whole name. */
const MAX_RUN_LENGTH = 8;

/** The cache avoids matching every cell of a paper table again on each keystroke. */
const MAX_CACHED_CELLS = 10_000;

/**
 * Returns a function that finds every possible author in a cell. An ambiguous match is a conflict:
 * "A. Lee" matches both Ann Lee and Alan Lee. Names are searched for among the cell's words, so a
 * match does not depend on recognizing the separators, degrees or affiliations around it.
 */
export function getConflictFinder(authorIndex: AuthorIndex): ConflictFinder {
  return getCachedFinder(authorIndex.people, authorIndex);
}

const getCachedFinder = memoize(createFinder, { getKey: () => 0 });

function createFinder(people: Person[], { findPerson }: AuthorIndex): ConflictFinder {
  const spellings = people.flatMap((entry, person) =>
    entry.spellings.flatMap(getVariants).map((words) => ({ person, words })),
  );
  const byFullName = indexBy(spellings, ({ words }) => [joinWords(words)]);
  // A name with one word and a number, such as "Reviewer 1", is an identifier and matches only in full.
  const personalNames = spellings.flatMap(({ person, words }) => {
    const letters = words.filter((word) => !/\p{N}/u.test(word));
    const hasNumber = letters.length < words.length;
    return hasNumber && letters.length < 2 ? [] : { person, words: letters, hasNumber };
  });
  const byWord = indexBy(personalNames, ({ words }) =>
    getSpans(words)
      .map(({ text }) => text)
      .filter(isNameWord),
  );
  const byUsername = indexBy(personalNames, ({ words }) => getUsernames(words));

  /** Capitals are read both as initials, as in "AB Lee", and as a surname, as in "LI Wei". */
  function matchText(text: string): TextMatch {
    const exact = findPerson(text);
    const variants = exact === undefined ? new Set([text, separateInitials(text)]) : [text];
    const matches = Array.from(variants, (variant) => matchWords(getMatchWords(variant), exact));
    return {
      people: matches.flatMap((match) => match.people),
      explained: new Set(matches.flatMap(({ explained }) => Array.from(explained))),
    };
  }

  function matchWords(words: string[], exact: number | undefined): TextMatch {
    const match: TextMatch = { people: [], explained: new Set() };
    const addMatch = (person: number, explained: string[]): void => {
      match.people.push(person);
      for (const word of explained) match.explained.add(word);
    };
    if (exact !== undefined) addMatch(exact, words);
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1; end <= Math.min(words.length, start + MAX_RUN_LENGTH); end++) {
        const run = words.slice(start, end);
        for (const { person } of byFullName.get(joinWords(run)) ?? []) addMatch(person, run);
      }
    }
    const letters = words.filter((word) => !/\p{N}/u.test(word));
    const candidates = new Set(getSpans(letters).flatMap((span) => byWord.get(span.text) ?? []));
    const isExactMatch = letters.every((word) => match.explained.has(word));
    for (const candidate of candidates) {
      // The number in "Ann Lee1" may be a footnote mark, but it distinguishes "Team Member 1" from
      // "Team Member 2".
      if (candidate.hasNumber && letters.length < words.length) continue;
      const explained = compareName(letters, candidate.words, isExactMatch);
      if (explained) addMatch(candidate.person, explained);
    }
    if (letters.length === 1 && !isExactMatch) {
      for (const { person } of byUsername.get(letters[0]) ?? []) addMatch(person, []);
    }
    return match;
  }

  /** Matches the text between two author separators, which may still hold commas. */
  function matchEntry(entry: string): AuthorMatch {
    const parts = entry
      .split(PART_SEPARATOR)
      .map((part) => part.trim())
      .filter((part) => getMatchWords(part).length > 0);
    const matches = parts.map(matchText);
    const isResolved = parts.map((part, index) => isExplained(part, matches[index]));
    const matchedPeople: number[] = [];
    const isPaired = parts.map(() => false);
    for (let index = 0; index + 1 < parts.length; index++) {
      if (isResolved[index] && isResolved[index + 1]) continue;
      const inverted = `${parts[index + 1]} ${parts[index]}`;
      const match = matchText(inverted);
      const isOneName = isExplained(inverted, match);
      if (isOneName || !(isResolved[index] || isResolved[index + 1]))
        matchedPeople.push(...match.people);
      if (isOneName) isPaired.fill(true, index, index + 2);
    }
    // In "Lee, Zoe", "Lee" is not a surname on its own, unless "Zoe" is one too.
    const isInverted =
      parts.length === 2 &&
      entry.includes(",") &&
      splitNames(entry).length === 1 &&
      !isOrganization(parts[1]) &&
      !/^\p{Lu}{3,}$/u.test(parts[1]) &&
      matches[1].people.length === 0;
    const unresolved: string[] = [];
    parts.forEach((part, index) => {
      const isOneWord = getMatchWords(part).length === 1;
      if (isResolved[index] || !isOneWord || !(isPaired[index] || isInverted)) {
        matchedPeople.push(...matches[index].people);
      }
      const isAffiliation = index > 0 && isOrganization(part);
      if (!isResolved[index] && !isPaired[index] && !isAffiliation) unresolved.push(part);
    });
    return {
      people: matchedPeople,
      unresolved: isInverted && unresolved.length > 0 ? [entry] : unresolved,
    };
  }

  function matchCell(_: Person[], authors: string): AuthorMatch {
    const matchedPeople = splitNames(authors).flatMap((name) => findPerson(name) ?? []);
    const exact = findPerson(authors);
    if (exact !== undefined) {
      const similar = matchText(normalizeName(authors).join(" ")).people;
      return { people: [...new Set([exact, ...similar, ...matchedPeople])], unresolved: [] };
    }
    const unresolved: string[] = [...(authors.match(OMITTED_AUTHORS) ?? [])];
    const cell = decodeMarkup(authors).replace(OMITTED_AUTHORS, "").replace(URL_OR_ORCID, " ");
    for (const [, username] of cell.matchAll(EMAIL))
      matchedPeople.push(...matchText(username).people);
    // Bracketed text after a name is an annotation. It can add a conflict, but need not resolve.
    const withoutAnnotations = cell.replace(BRACKETED, (bracketed, offset: number) => {
      const content = bracketed.slice(1, -1);
      if (!/[^\s,;]\s*$/.test(cell.slice(0, offset))) return `${content};`;
      for (const entry of content.replace(EMAIL, " ").split(AUTHOR_SEPARATOR)) {
        matchedPeople.push(...matchEntry(entry).people);
      }
      return " ";
    });
    for (const entry of withoutAnnotations.split(AUTHOR_SEPARATOR)) {
      const withoutEmail = entry.replace(EMAIL, ",");
      const match = matchEntry(/\p{L}/u.test(withoutEmail) ? withoutEmail : entry.split("@")[0]);
      matchedPeople.push(...match.people);
      unresolved.push(...match.unresolved.map((part) => part.replace(/^[\s,]+|[\s,]+$/g, "")));
    }
    return { people: [...new Set(matchedPeople)], unresolved };
  }

  const getMatch = memoize(matchCell, { maxEntries: MAX_CACHED_CELLS });
  return (authors) => getMatch(people, authors);
}

/**
 * Compares the `words` of a text with those of `name`. Returns `undefined` for no match, an empty
 * array for an uncertain one, and the matched words for a confident one. If `isExactMatch`, the
 * text is exactly a known name, so a shared initial or a misspelling is not sufficient.
 */
function compareName(words: string[], name: string[], isExactMatch: boolean): string[] | undefined {
  if (words.filter(isInitialOrNameWord).length === 1) {
    // A surname or a given name alone.
    return !isExactMatch || name.at(-1) === words[0] ? [] : undefined;
  }
  let isDoubtful = name.length === 1;
  const spans = getSpans(words);
  for (const surname of getSpans(name)) {
    if (surname.start === 0 || !isNameWord(surname.text)) continue;
    const exactSpan = spans.find(({ text }) => text === surname.text);
    const anchor =
      exactSpan ?? spans.find(({ text }) => !isExactMatch && isMisspelling(text, surname.text));
    if (!anchor) continue;
    const givenNames = name.toSpliced(surname.start, surname.length);
    const others = words.toSpliced(anchor.start, anchor.length);
    const agreeing = others.filter((word) =>
      givenNames.some((givenName) => isShortForm(word, givenName)),
    );
    const hasGivenName = agreeing.some(isInitialOrNameWord);
    if (hasGivenName && exactSpan) {
      return [...agreeing, ...words.slice(anchor.start, anchor.start + anchor.length)];
    }
    isDoubtful ||=
      hasGivenName ||
      (!isExactMatch &&
        exactSpan !== undefined &&
        others.some((word) => word[0] === name[0][0] || isMisspelling(word, name[0])));
  }
  // "Wang W." or "Bob Okafor" for a corpus that writes the surname first, without a comma.
  const mayBeGivenName = (word: string): boolean =>
    word !== name[0] && (word.length === 1 || !isExactMatch) && isShortForm(word, name[1]);
  isDoubtful ||= isNameWord(name[0]) && words.includes(name[0]) && words.some(mayBeGivenName);
  return isDoubtful ? [] : undefined;
}

function isExplained(text: string, { explained }: TextMatch): boolean {
  const words = getMatchWords(separateInitials(text));
  return (
    explained.size > 0 &&
    words.every((word) => explained.has(word) || /^(?:[a-z]|\p{N}+)$/u.test(word))
  );
}

function getNameWords(name: string): string[] {
  const withoutAnnotations = name.replace(BRACKETED, " ").replace(/@.*/, "").trim() || name;
  const words = getMatchWords(normalizeName(withoutAnnotations).join(" "));
  // In "Lee A B", the initials follow the surname.
  const surnameLength = words.findLastIndex((word) => !/^[a-z]$/.test(word)) + 1;
  return [...words.slice(surnameLength), ...words.slice(0, surnameLength)];
}

/** Rewrites "Lee AB" as "Lee A B" and "AB Lee" as "A B Lee". */
function separateInitials(name: string): string {
  return name.replace(
    /(?<=^\P{Lu}*\p{Lu}\p{Ll}\S*[ ,]+)\p{Lu}{2,3}$|^\p{Lu}{2,3}(?= \p{Lu}\p{Ll})/u,
    (initials) => initials.replace(/./g, "$& "),
  );
}

/** Removes BibTeX accent commands, HTML tags and HTML entities, keeping the base letters. */
function decodeMarkup(cell: string): string {
  return cell
    .replace(/\\["'`^~=.]|\\[cvuHk](?=[{ ]) ?|\\(?=(?:o|l|ss|ae|aa|i)\b)|[{}]/gi, "")
    .replace(/&([a-z])(?:uml|acute|grave|circ|tilde|slash|cedil|ring|caron);/gi, "$1")
    .replace(/&nbsp;|<sup>.*?<\/sup>/gi, " ")
    .replace(/&amp;|<br ?\/?>/gi, ";");
}

/** Returns each run of up to three words as one text, so that "van der Berg" matches "Vanderberg". */
const getSpans = memoize(
  (words: string[]): Span[] =>
    [1, 2, 3].flatMap((length) =>
      words.slice(length - 1).map((_, start) => {
        return { text: words.slice(start, start + length).join(""), start, length };
      }),
    ),
  { isPinned: true },
);

function isInitialOrNameWord(word: string): boolean {
  return word.length === 1 || isNameWord(word);
}

/** Returns a name's match words: as written, with capitals as initials, and without non-ASCII letters. */
function getVariants(name: string): string[][] {
  const variants = [...new Set([name, separateInitials(name)])].map(getNameWords);
  const ascii = name.replace(/\P{ASCII}/gu, "");
  const asciiWords = ascii === name ? undefined : getNameWords(ascii);
  return asciiWords?.length === variants[0].length ? [...variants, asciiWords] : variants;
}

/** Returns "alee", "leea", "annl", "annlee" and "leeann" for Ann B. Lee. */
function getUsernames(words: string[]): string[] {
  if (words.length < 2) return [];
  const [first, last] = [words[0], words.at(-1)!];
  const initials = words.slice(0, -1).map((word) => word[0]);
  const prefixes = [first[0], initials.join(""), first];
  return [...prefixes.flatMap((prefix) => [prefix + last, last + prefix]), first + last[0]];
}

/** Joins without spaces, except between numbers: the ids "1-12" and "11-2" differ. */
function joinWords(words: string[]): string {
  return words.join(" ").replace(/(?<!\d) | (?!\d)/g, "");
}

function indexBy(
  spellings: Spelling[],
  getKeys: (spelling: Spelling) => string[],
): Map<string, Spelling[]> {
  const index = new Map<string, Spelling[]>();
  for (const spelling of spellings) {
    for (const key of getKeys(spelling)) {
      if (!index.has(key)) index.set(key, []);
      index.get(key)!.push(spelling);
    }
  }
  return index;
}
