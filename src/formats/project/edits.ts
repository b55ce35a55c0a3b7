import type { CorpusDocument } from "../../engine/text/document.ts";
import type { StoredBuildConfig } from "./project.ts";

/** The user's changes to the documents as they were read. */
export type Edits = StoredBuildConfig["edits"];
export type DocumentEdits = Pick<Edits, "texts" | "excluded">;
export type TextEdit = Edits["texts"][number];
export type DetachedEdits = NonNullable<Edits["detached"]>[number];

export const noEdits: Edits = { texts: [], excluded: [] };

export function applyEdits(documents: CorpusDocument[], edits: Edits): CorpusDocument[] {
  const texts = new Map(edits.texts.map(({ id, text }) => [id, text]));
  const excluded = new Set(edits.excluded);
  const edited = documents.map((document) => {
    const text = texts.get(document.id);
    texts.delete(document.id);
    return text === undefined ? document : { ...document, text, termCounts: undefined };
  });
  for (const [id, text] of texts) edited.push({ id, text, metadata: {}, source: id, position: 0 });
  return edited.filter(({ id }) => !excluded.has(id));
}
