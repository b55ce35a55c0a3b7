/** Keys come from user files, such as "__proto__": build it with `Object.fromEntries`. */
export type Metadata = Record<string, string | number>;

/** A document of a corpus: one column of the term-document matrix. */
export interface CorpusDocument {
  /** Unique in its corpus. */
  id: string;
  text: string;
  metadata: Metadata;
  /** Identifies the text it was split from: a file, a row or a speech. */
  source: string;
  /** Its 0-based index among the documents of its source. */
  position: number;
  /** From an imported matrix: positive counts of distinct labels, which replace `text`. */
  termCounts?: [label: string, count: number][];
}
