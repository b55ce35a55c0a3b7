import type { CorpusDocument, Metadata } from "../engine/text/document.ts";
import { formatPassageId } from "../engine/text/passages.ts";

/** One text of an example. Its passages share a name and metadata, which keeps the file small. */
export interface ExampleSourceText {
  name: string;
  metadata: Metadata;
  /** A string is one document whose id is `name`; an array lists passages. */
  text: string | string[];
}

export function toDocuments(sources: ExampleSourceText[]): CorpusDocument[] {
  return sources.flatMap(({ name, metadata, text }) =>
    typeof text === "string"
      ? { id: name, text, metadata, source: name, position: 0 }
      : text.map((passage, position) => ({
          id: formatPassageId(name, position),
          text: passage,
          metadata,
          source: name,
          position,
        })),
  );
}
