import { metadataFields, type MetadataField } from "../../../engine/methods/metadata-fields.ts";
import {
  findContrastSplits,
  getNoDirectionReason,
  parseAxisOperand,
  splitContrast,
  type Axis,
  type AxisOperand,
  type NoDirectionReason,
} from "../../../engine/methods/perspective/axis.ts";
import { getDefaultAxes } from "../../../engine/methods/perspective/suggest-axes.ts";
import type { Space } from "../../../engine/space/space.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";

export { getCoordinatesPlot, getFullTable, getCoordinatePage } from "./coordinates.ts";

export { getOverview } from "./overview.ts";

export function getSuggestedAxes(space: Space): Axis[] {
  return getDefaultAxes(space).axes;
}

/** Returns the field names by ascending value count, and the matching values of `field`. */
export function findGroups(
  space: Space,
  { field, searchText, limit }: { field?: string; searchText: string; limit: number },
): { fields: string[]; field?: string; values: MetadataField["values"]; total: number } {
  const fields = metadataFields(space.documents)
    .filter(({ values }) => values[0].documents < space.documents.length)
    .sort((a, b) => a.values.length - b.values.length);
  const selectedField = fields.find(({ name }) => name === field) ?? fields.at(0);
  const pattern = searchText.trim().toLowerCase();
  const matches = (selectedField?.values ?? []).filter(({ value }) =>
    String(value).toLowerCase().includes(pattern),
  );
  return {
    fields: fields.map(({ name }) => name),
    field: selectedField?.name,
    values: matches.slice(0, limit),
    total: matches.length,
  };
}

interface ParsedAxis {
  axis: Axis;
  noDirectionReason?: NoDirectionReason;
  /** The first `@id` that the space does not have. */
  missingId?: string;
}

/** Parses an axis in which either operand can be an `@id`. */
export function parseTypedAxis(space: Space, { input }: { input: string }): ParsedAxis {
  const isDocument = (text: string): boolean =>
    resolveTextInput(space, text).item?.kind === "document";
  const countDocuments = (operands: string[]): number => operands.filter(isDocument).length;
  // An id can contain dashes, so the split that resolves the most ids takes precedence.
  const documentSplit = findContrastSplits(input)
    .filter((operands) => countDocuments(operands) > 0)
    .sort((a, b) => countDocuments(b) - countDocuments(a))
    .at(0);
  const operands = isDocument(input)
    ? [input]
    : (documentSplit ?? splitContrast(space, input) ?? [input]);
  const resolved = operands.map((operand) => resolveTextInput(space, operand));
  const parsed = resolved.map(({ item }, index): AxisOperand =>
    item?.kind === "document" ? item : parseAxisOperand(space, operands[index]),
  );
  const axis: Axis =
    parsed.length === 1 ? parsed[0] : { kind: "contrast", plus: parsed[0], minus: parsed[1] };
  const missingId = resolved.find((operand) => operand.missingId !== undefined)?.missingId;
  if (missingId !== undefined) return { axis, noDirectionReason: "not in the space", missingId };
  const noDirectionReason = getNoDirectionReason(space, axis);
  const id = input.trim();
  const isBareId = noDirectionReason === "no terms" && space.getDocumentIndex(id) !== undefined;
  return isBareId ? { axis: { kind: "document", id } } : { axis, noDirectionReason };
}
