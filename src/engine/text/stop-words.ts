import { stopwords as arabic } from "@orama/stopwords/arabic";
import { stopwords as armenian } from "@orama/stopwords/armenian";
import { stopwords as bulgarian } from "@orama/stopwords/bulgarian";
import { stopwords as danish } from "@orama/stopwords/danish";
import { stopwords as dutch } from "@orama/stopwords/dutch";
import { stopwords as english } from "@orama/stopwords/english";
import { stopwords as finnish } from "@orama/stopwords/finnish";
import { stopwords as french } from "@orama/stopwords/french";
import { stopwords as german } from "@orama/stopwords/german";
import { stopwords as greek } from "@orama/stopwords/greek";
import { stopwords as hungarian } from "@orama/stopwords/hungarian";
import { stopwords as hindi } from "@orama/stopwords/indian";
import { stopwords as indonesian } from "@orama/stopwords/indonesian";
import { stopwords as irish } from "@orama/stopwords/irish";
import { stopwords as italian } from "@orama/stopwords/italian";
import { stopwords as japanese } from "@orama/stopwords/japanese";
import { stopwords as lithuanian } from "@orama/stopwords/lithuanian";
import { stopwords as chinese } from "@orama/stopwords/mandarin";
import { stopwords as nepali } from "@orama/stopwords/nepali";
import { stopwords as norwegian } from "@orama/stopwords/norwegian";
import { stopwords as portuguese } from "@orama/stopwords/portuguese";
import { stopwords as romanian } from "@orama/stopwords/romanian";
import { stopwords as russian } from "@orama/stopwords/russian";
import { stopwords as serbian } from "@orama/stopwords/serbian";
import { stopwords as slovenian } from "@orama/stopwords/slovenian";
import { stopwords as spanish } from "@orama/stopwords/spanish";
import { stopwords as swedish } from "@orama/stopwords/swedish";
import { stopwords as tamil } from "@orama/stopwords/tamil";
import { stopwords as turkish } from "@orama/stopwords/turkish";
import { stopwords as ukrainian } from "@orama/stopwords/ukrainian";
import { stopWordLanguages, type StopWordLanguage } from "./languages.ts";
import type { Vocabulary } from "./vocabulary.ts";

// prettier-ignore
const lists: Record<StopWordLanguage, string[]> = {
  arabic, armenian, bulgarian, chinese, danish, dutch, finnish, french, german, greek, hindi,
  hungarian, indonesian, irish, italian, japanese, lithuanian, nepali, norwegian, portuguese,
  romanian, russian, serbian, slovenian, spanish, swedish, tamil, turkish, ukrainian,
  english: [...english, "a"],
};

export function getStopWords(language: StopWordLanguage | "none"): Set<string> {
  if (language === "none") return new Set();
  return new Set(lists[language].map((word) => word.normalize("NFKC").toLowerCase()));
}

/** Stop words are a third or more of prose; a tenth allows for titles and keywords. */
const MIN_COVERAGE = 0.1;
/** Stop lists overlap ("in", "a", "de"), so another must beat the current one by this ratio. */
const MIN_COVERAGE_RATIO = 1.5;
const MIN_DISTINCT_WORDS = 4;

/** Returns the language whose stop list covers clearly more tokens than `current`'s, if any. */
export function suggestLanguage(
  { forms, totalCounts }: Vocabulary,
  current: StopWordLanguage | "none",
): StopWordLanguage | undefined {
  if (current === "none") return undefined;
  const tokenCount = totalCounts.reduce((sum, count) => sum + count, 0);
  // Stop words are frequent, so rare entries are skipped.
  const frequentEntries = [...forms.keys()].filter(
    (entry) => totalCounts[entry] > tokenCount / 5000,
  );
  const candidates = stopWordLanguages.map((language) => {
    const stopWords = getStopWords(language);
    const covered = frequentEntries.filter((entry) => stopWords.has(forms[entry].toLowerCase()));
    const coverage = covered.reduce((sum, entry) => sum + totalCounts[entry], 0) / tokenCount;
    return { language, coverage, distinct: covered.length };
  });
  const best = candidates.reduce((a, b) => (b.coverage > a.coverage ? b : a));
  const currentCoverage = candidates[stopWordLanguages.indexOf(current)].coverage;
  const isClear = best.coverage >= Math.max(MIN_COVERAGE, MIN_COVERAGE_RATIO * currentCoverage);
  return isClear && best.distinct >= MIN_DISTINCT_WORDS ? best.language : undefined;
}
