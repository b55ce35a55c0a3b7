import type { ReactElement } from "react";
import { formatCount } from "../format.ts";
import { Notice } from "../view.tsx";
import { describeMissingDocument } from "../wording.ts";

const MAX_LISTED_IDS = 5;

/** Reports the `@id` entries of a list that name no document. */
export function MissingDocumentsNote({ ids }: { ids: string[] }): ReactElement | null {
  if (ids.length === 0) return null;
  const unlistedCount = ids.length - MAX_LISTED_IDS;
  return (
    <Notice>
      <p>
        {ids.slice(0, MAX_LISTED_IDS).map(describeMissingDocument).join(" ")}
        {unlistedCount > 0 && ` Other unknown ids: ${formatCount(unlistedCount)}.`}
      </p>
    </Notice>
  );
}
