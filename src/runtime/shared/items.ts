import type { Space } from "../../engine/space/space.ts";
import type { TermCounts } from "../../engine/text/lexicon.ts";

/** A term or a document, identified by `id` because rows change with each build. */
export interface Item {
  kind: "term" | "document";
  id: string;
}

/** Returns the item's term counts, or `undefined` if the space no longer has it. */
export function getItemTermCounts(space: Space, { kind, id }: Item): TermCounts | undefined {
  const index = kind === "term" ? space.lexicon.findTerm(id) : space.getDocumentIndex(id);
  if (index === undefined) return undefined;
  return kind === "term" ? new Map([[index, 1]]) : space.getDocumentTermCounts(index);
}
