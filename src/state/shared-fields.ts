// State fields that are also used outside their feature. Its definition spreads them into its own.

import * as v from "valibot";
import type { Axis } from "../engine/methods/perspective/axis.ts";
import { itemSchema } from "./schema.ts";
import { defineState } from "./state-field.ts";

const poleSchema = v.union([
  itemSchema,
  v.object({ kind: v.literal("text"), text: v.string() }),
  v.object({
    kind: v.literal("group"),
    field: v.string(),
    value: v.union([v.string(), v.number()]),
  }),
]);
const axisSchema: v.GenericSchema<Axis> = v.union([
  poleSchema,
  v.object({ kind: v.literal("contrast"), plus: poleSchema, minus: poleSchema }),
]);

/** The Perspective view's axes, which other views can add to. */
export const axesState = defineState("perspective", {
  inputs: {
    /** Unset while the suggested axes are shown. */
    axes: v.array(axisSchema),
    /** The keys of the axes that are plotted as x and y. */
    plotted: v.array(v.string()),
  },
});

const storedImageSchema = v.object({
  name: v.string(),
  /** The image at the size that is decomposed, as a PNG file in base64. */
  png: v.string(),
  /** In pixels, before downscaling. */
  fullSize: v.object({ width: v.number(), height: v.number() }),
});

export type StoredImage = v.InferOutput<typeof storedImageSchema>;

/** The user's image in the Decomposition view, which share links omit. */
export const imageState = defineState("decomposition", { inputs: { image: storedImageSchema } });
