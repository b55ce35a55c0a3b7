import * as v from "valibot";

// Schemas that many state fields share.

export const indexSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const positiveIntegerSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
export const seedSchema = v.pipe(v.number(), v.safeInteger());

/** For `useSelectedCell`. `selection` is the JSON of the item that was selected at the time. */
export const selectedCellSchema = v.object({
  term: v.string(),
  document: v.string(),
  selection: v.string(),
});
export type SelectedCell = v.InferOutput<typeof selectedCellSchema>;
