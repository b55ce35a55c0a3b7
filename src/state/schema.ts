import * as v from "valibot";
import type { Settings } from "../engine/settings.ts";
import type { Item } from "../runtime/shared/items.ts";

export const optionValueSchema = v.union([v.string(), v.number(), v.boolean()]);
export const itemSchema = v.object({ kind: v.picklist(["term", "document"]), id: v.string() });

/** The user's state for one corpus. formats/project has its stored form. */
export interface ViewState {
  settings: Settings;
  /** In selection order. The inspector shows the last. */
  selection: Item[];
  /** The features' numbers and switches, by "prefix.name". They are written to the URL. */
  options: Record<string, v.InferOutput<typeof optionValueSchema>>;
  /** The features' other state, which can hold the user's text and so is not in the URL. */
  inputs: Record<string, unknown>;
}

export type { Item };
