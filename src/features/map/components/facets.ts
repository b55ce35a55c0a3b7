import { bisectRight, extent, max, min, range, scaleLinear, scaleUtc, utcFormat } from "d3";
import { categoryColors, fallbackColor, getSequentialColor } from "../../../ui/palette.ts";
import type { Coloring } from "../../../ui/scatter/layers.ts";
import type { FacetFilter } from "../definition.ts";
import type { MetadataColumn } from "../queries/fields.ts";

/** A binned metadata field: one bin per category, or consecutive ranges. */
export interface Facet {
  name: string;
  isOrdered: boolean;
  /** `first` and `last` are the formatted minimum and maximum of a bin. */
  bins: { label: string; first: string; last: string }[];
  /** A document without a value has the index `bins.length`. */
  binByDocument: Int32Array;
  column: MetadataColumn;
  /** The bin of each of `column.values`. */
  binByValue: number[];
  formatValue: (value: number) => string;
}

/** A filter applied to the current corpus. */
export interface AppliedFilter {
  /** 1 for each bin that passes, wholly or in part. */
  bins: Uint8Array;
  /** 1 for each document that passes. */
  documents: Uint8Array;
  range?: [min: number, max: number];
}

export type ActiveFilters = Map<Facet, AppliedFilter>;

const TARGET_BIN_COUNT = 24;
const DAY_MS = 86_400_000;

export function createFacet(column: MetadataColumn): Facet {
  const { name, kind, values, codes } = column;
  const binning =
    kind === "category"
      ? {
          bins: values.map((value) => createBin(String(value))),
          binByValue: range(values.length),
          formatValue: String,
        }
      : createRangeBins(values as number[], kind);
  const binByDocument = codes.map((code) =>
    code < 0 ? binning.bins.length : binning.binByValue[code],
  );
  return { name, isOrdered: kind !== "category", binByDocument, column, ...binning };
}

export function createBin(first: string, last = first): Facet["bins"][number] {
  const separator = /[-−]/.test(first + last) ? " to " : "–";
  return { label: first === last ? first : first + separator + last, first, last };
}

function createRangeBins(
  values: number[],
  kind: "number" | "date",
): Pick<Facet, "bins" | "binByValue" | "formatValue"> {
  const [minValue = 0, maxValue = 0] = extent(values);
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const domain = [minValue, maxValue];
  const scale = kind === "date" ? scaleUtc(domain, [0, 1]) : scaleLinear(domain, [0, 1]);
  const thresholds = (
    sorted.length <= TARGET_BIN_COUNT ? sorted : scale.ticks(TARGET_BIN_COUNT).map(Number)
  ).filter((threshold) => threshold > minValue);
  // Two bins in one day need the time in their labels.
  const hasTimes =
    new Set([minValue, ...thresholds].map((time) => Math.floor(time / DAY_MS))).size <=
    thresholds.length;
  const formatDate = utcFormat(hasTimes ? "%Y-%m-%d %H:%M:%S" : "%Y-%m-%d");
  const formatValue = (value: number): string =>
    kind === "date" ? formatDate(new Date(value)) : String(value).replace("-", "−");
  const valuesByBin = range(thresholds.length + 1).map((): number[] => []);
  for (const value of sorted) valuesByBin[bisectRight(thresholds, value)].push(value);
  // A bin is labeled with the extent of its values, and an empty bin with its lower threshold.
  const bins = [minValue, ...thresholds].map((start, bin) => {
    const [first = start, last = start] = extent(valuesByBin[bin]);
    return createBin(formatValue(first), formatValue(last));
  });
  return { bins, binByValue: values.map((value) => bisectRight(thresholds, value)), formatValue };
}

/** Returns the filter that keeps the values in `bins`. Ordered bins must be consecutive. */
export function createFilter(facet: Facet, bins: number[]): FacetFilter {
  const { name: field, column, binByValue } = facet;
  if (!facet.isOrdered) return { field, kept: bins.map((bin) => facet.bins[bin].label) };
  const values = column.values as number[];
  // If the bins are empty, `lower` exceeds `upper` and the range keeps nothing.
  const lower = min(values.filter((_, index) => binByValue[index] >= bins[0]))!;
  const upper = max(values.filter((_, index) => binByValue[index] <= bins.at(-1)!))!;
  return { field, range: [lower, upper] };
}

/** A filter on a field that the corpus no longer has, or that is now of another type, is ignored. */
export function applyFilters(facets: Facet[], filters: FacetFilter[]): ActiveFilters {
  const activeFilters: ActiveFilters = new Map();
  for (const facet of facets) {
    const filter = filters.find(({ field }) => field === facet.name);
    const bounds = facet.isOrdered ? filter?.range : undefined;
    const categories = new Set(facet.isOrdered ? [] : filter?.kept);
    if (!bounds && categories.size === 0) continue;
    const { values, codes } = facet.column;
    const isSelected = values.map((value) =>
      bounds
        ? Number(value) >= bounds[0] && Number(value) <= bounds[1]
        : categories.has(String(value)),
    );
    const bins = new Uint8Array(facet.bins.length);
    facet.binByValue.forEach((bin, index) => (bins[bin] |= Number(isSelected[index])));
    if (bounds && bins.includes(1)) bins.fill(1, bins.indexOf(1), bins.lastIndexOf(1));
    const documents = new Uint8Array(codes.length);
    for (let row = 0; row < codes.length; row++) {
      documents[row] = Number(codes[row] >= 0 && isSelected[codes[row]]);
    }
    activeFilters.set(facet, { bins, documents, range: bounds });
  }
  return activeFilters;
}

/** Intersects `baseMask` with every filter but that of `except`. `undefined` is all documents. */
export function combineFilters(
  activeFilters: ActiveFilters,
  baseMask?: Uint8Array,
  except?: Facet,
): Uint8Array | undefined {
  let mask = baseMask;
  for (const [facet, { documents }] of activeFilters) {
    if (facet !== except)
      mask = mask?.map((isSelected, row) => isSelected & documents[row]) ?? documents;
  }
  return mask;
}

export function countBins({ bins, binByDocument }: Facet, mask?: Uint8Array): Int32Array {
  const counts = new Int32Array(bins.length + 1);
  for (let row = 0; row < binByDocument.length; row++)
    counts[binByDocument[row]] += mask ? mask[row] : 1;
  return counts;
}

export interface FacetColoring extends Coloring {
  facet: Facet;
  /** The bins that have their own color, in the order of `colors`. */
  bins: number[];
}

/** With more categories than colors, the selected categories get them, or else the largest. */
export function createColoring(facet: Facet, selectedBins?: Uint8Array): FacetColoring {
  const { name, isOrdered, binByDocument } = facet;
  const allBins = range(facet.bins.length);
  const maxColorCount = categoryColors.length;
  const bins =
    isOrdered || allBins.length <= maxColorCount
      ? allBins
      : allBins.filter((bin) => !selectedBins || selectedBins[bin]).slice(0, maxColorCount);
  const colors = bins.map((_, index) =>
    isOrdered ? getSequentialColor(index / Math.max(1, bins.length - 1)) : categoryColors[index],
  );
  const indexOfBin = new Uint8Array(allBins.length + 1).fill(bins.length);
  bins.forEach((bin, index) => (indexOfBin[bin] = index));
  const indices = new Uint8Array(binByDocument.length);
  for (let row = 0; row < indices.length; row++) indices[row] = indexOfBin[binByDocument[row]];

  const legend: Coloring["legend"] = [{ label: `${name}:` }];
  const addLegendEntry = (label: string, color: string): void =>
    void legend.push({ mark: "document", label, color });
  if (isOrdered)
    legend.push({ label: facet.bins[0].first, ramp: colors, lastLabel: facet.bins.at(-1)!.last });
  else bins.forEach((bin, index) => addLegendEntry(facet.bins[bin].label, colors[index]));
  if (indices.includes(bins.length))
    addLegendEntry(bins.length < allBins.length ? "others" : "no value", fallbackColor);
  return { facet, bins, colors: [...colors, fallbackColor], indices, legend };
}
