import type { Space } from "../../engine/space/space.ts";
import { getColumn } from "../../engine/space/sparse-columns.ts";
import {
  listMetadataFields,
  redactDocuments,
  type Disclosure,
} from "../../formats/project/without-texts.ts";
import { getExcerpt } from "../shared/annotated-text.ts";

interface DisclosurePreview {
  /** Every metadata field of the corpus. */
  availableFields: string[];
  includedFields: string[];
  /** `values` follow `includedFields`. */
  rows: { id: string; values: string[]; terms: string }[];
}

const PREVIEW_ROW_COUNT = 3;
const MAX_PREVIEW_TERMS = 12;
const MAX_VALUE_LENGTH = 60;

/** The first rows of a project file without texts, redacted by the function that writes the file. */
export function previewDisclosure(space: Space, disclosure: Disclosure): DisclosurePreview {
  const availableFields = listMetadataFields(space.documents);
  const includedFields = availableFields.filter((field) =>
    disclosure.metadataFields?.includes(field),
  );
  const documents = redactDocuments(space.documents.slice(0, PREVIEW_ROW_COUNT), disclosure);
  const rows = documents.map(({ id, metadata }, index) => {
    const terms = Array.from(getColumn(space.model.counts.matrix, index), ([term, count]) =>
      count === 1 ? space.terms[term] : `${space.terms[term]} ×${count}`,
    );
    const omittedCount = terms.splice(MAX_PREVIEW_TERMS).length;
    return {
      id: getExcerpt(id, MAX_VALUE_LENGTH),
      values: includedFields.map((field) =>
        Object.hasOwn(metadata, field) ? getExcerpt(String(metadata[field]), MAX_VALUE_LENGTH) : "",
      ),
      terms: terms.join(", ") + (omittedCount > 0 ? ` and ${omittedCount} more` : ""),
    };
  });
  return { availableFields, includedFields, rows };
}
