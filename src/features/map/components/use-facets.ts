import { useMemo, useState } from "react";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { categoryColors } from "../../../ui/palette.ts";
import { mapState } from "../definition.ts";
import {
  applyFilters,
  createColoring,
  createFacet,
  createFilter,
  type ActiveFilters,
  type Facet,
  type FacetColoring,
} from "./facets.ts";

export interface Facets {
  modelId?: number;
  /** The names of all fields. `charted` holds only those that have a chart. */
  names: string[];
  charted: Facet[];
  colorFacet?: Facet;
  coloring?: FacetColoring;
  activeFilters: ActiveFilters;
  /** An empty name turns coloring off. */
  setColorField: (field: string) => void;
  /** An empty `bins` removes the filter. */
  selectBins: (facet: Facet, bins: number[]) => void;
  clearFilters: () => void;
}

/** Returns the corpus's metadata facets, with the stored color field and filters. */
export function useFacets(isColoredByDefault: boolean): Facets {
  const [colorField, setColorField] = useStateField(mapState.colour);
  const [filters, setFilters] = useStateField(mapState.filters);
  const filteredFields = (filters ?? []).map(({ field }) => field);
  // Only fields outside the default columns are requested, which avoids refetching the others.
  const [requested, setRequested] = useState<string[]>([]);
  const fields = useQuery("map", "getMetadataColumns", { requested }, { dependsOn: "model" });
  const missing = [colorField ?? "", ...filteredFields].filter(
    (name) =>
      fields?.names.includes(name) &&
      !requested.includes(name) &&
      !fields.columns.some((column) => column.name === name),
  );
  if (missing.length > 0) setRequested([...requested, ...missing]);
  const charted = useMemo(() => fields?.columns.map(createFacet) ?? [], [fields]);
  const activeFilters = useMemo(() => applyFilters(charted, filters ?? []), [charted, filters]);
  const activeColorField = colorField ?? (isColoredByDefault ? fields?.suggested : undefined);
  const colorFacet = charted.find(({ name }) => name === activeColorField);
  const exceedsPalette = colorFacet && colorFacet.bins.length > categoryColors.length;
  const selectedBins = exceedsPalette ? activeFilters.get(colorFacet)?.bins : undefined;
  const coloring = useMemo(
    () => colorFacet && createColoring(colorFacet, selectedBins),
    [colorFacet, selectedBins],
  );
  return {
    modelId: fields?.modelId,
    names: fields?.names ?? [],
    charted,
    colorFacet,
    coloring,
    activeFilters,
    setColorField,
    selectBins(facet, bins) {
      const others = (filters ?? []).filter(({ field }) => field !== facet.name);
      setFilters(bins.length > 0 ? [...others, createFilter(facet, bins)] : others);
    },
    clearFilters: () => setFilters(undefined),
  };
}
