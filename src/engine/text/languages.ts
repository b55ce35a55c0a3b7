/** Languages with a stop list. */
// prettier-ignore
export const stopWordLanguages = [
  "arabic", "armenian", "bulgarian", "chinese", "danish", "dutch", "english", "finnish", "french",
  "german", "greek", "hindi", "hungarian", "indonesian", "irish", "italian", "japanese",
  "lithuanian", "nepali", "norwegian", "portuguese", "romanian", "russian", "serbian", "slovenian",
  "spanish", "swedish", "tamil", "turkish", "ukrainian",
] as const;

export type StopWordLanguage = (typeof stopWordLanguages)[number];

/** Languages with a Snowball stemmer. */
// prettier-ignore
export const stemmingLanguages = [
  "arabic", "armenian", "basque", "catalan", "czech", "danish", "dutch", "english", "finnish",
  "french", "german", "hungarian", "irish", "italian", "norwegian", "portuguese", "romanian",
  "russian", "slovene", "spanish", "swedish", "tamil", "turkish",
] as const;
