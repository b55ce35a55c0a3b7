import { max, range, sort } from "d3";
import {
  useMemo,
  useRef,
  useState,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { Select, TextField } from "../../../ui/controls/fields.tsx";
import { formatCount, pluralize } from "../../../ui/format.ts";
import { InspectorPortal } from "../../../ui/inspector-slot.tsx";
import { getFrameRect, getPointerPosition } from "../../../ui/magnification.ts";
import { fallbackColor } from "../../../ui/palette.ts";
import "./facets.css";
import { combineFilters, countBins, type AppliedFilter, type Facet } from "./facets.ts";
import type { Facets } from "./use-facets.ts";

interface FacetPanelProps {
  facets: Facets;
  /** 1 for each document in the lasso selection, if there is one. */
  lassoMask?: Uint8Array;
  /** Collapses the unfiltered charts, when the inspector has more content below. */
  isCompact: boolean;
  children: ReactNode;
}

/** The chart of a field with more values starts collapsed, since its top values say little. */
const MAX_EXPANDED_VALUE_COUNT = 200;

/** Cross-filtered charts: each counts the documents that pass the lasso and the other filters. */
export function FacetPanel(props: FacetPanelProps): ReactElement {
  const { facets, isCompact, children } = props;
  const { names, charted, colorFacet, activeFilters } = facets;
  const others = charted.filter((facet) => facet !== colorFacet);
  return (
    <InspectorPortal kind="Colour and filter" title="Metadata">
      <div className="facet-panel">
        <div className="facet-settings">
          <Select
            label="Colour"
            choices={[["", "None"], ...names]}
            value={colorFacet?.name ?? ""}
            onChange={facets.setColorField}
          />
          {children}
        </div>
        {colorFacet && <FacetChart {...props} key={colorFacet.name} facet={colorFacet} />}
        {others.map((facet, index) => (
          <details
            key={facet.name}
            open={
              activeFilters.has(facet) ||
              (!isCompact && index < 2 && facet.bins.length <= MAX_EXPANDED_VALUE_COUNT)
            }
          >
            <summary>
              <bdi>{facet.name}</bdi>
            </summary>
            <FacetChart {...props} facet={facet} />
          </details>
        ))}
      </div>
    </InspectorPortal>
  );
}

function FacetChart(props: FacetPanelProps & { facet: Facet }): ReactElement {
  const { facet, facets, lassoMask } = props;
  const { activeFilters, colorFacet, coloring } = facets;
  const counts = useMemo(
    () => countBins(facet, combineFilters(activeFilters, lassoMask, facet)),
    [facet, activeFilters, lassoMask],
  );
  const getColor = (bin: number): string =>
    (facet === colorFacet && coloring?.colors[coloring.bins.indexOf(bin)]) || fallbackColor;
  const Chart = facet.isOrdered ? RangeChart : CategoryChart;
  return (
    <div className="facet-chart" role="group" aria-label={`Filter by ${facet.name}`}>
      <Chart
        {...{ facet, counts, getColor }}
        filter={activeFilters.get(facet)}
        onSelect={(bins) => facets.selectBins(facet, bins)}
      />
    </div>
  );
}

interface ChartProps {
  facet: Facet;
  /** By bin, the number of documents that pass the lasso and the other filters. */
  counts: Int32Array;
  filter?: AppliedFilter;
  getColor: (bin: number) => string;
  onSelect: (bins: number[]) => void;
}

const MAX_BAR_COUNT = 10;

/** A bar for each category. A click toggles the category in the filter. */
function CategoryChart({ facet, counts, filter, getColor, onSelect }: ChartProps): ReactElement {
  const selectedMask = filter?.bins;
  const [searchText, setSearchText] = useState("");
  const { name, bins } = facet;
  const allBins = range(bins.length);
  const selectedBins = allBins.filter((bin) => selectedMask?.[bin]);
  const isLong = bins.length > MAX_BAR_COUNT;
  const pattern = searchText.trim().toLowerCase();
  const isListed = (bin: number): boolean =>
    pattern ? bins[bin].label.toLowerCase().includes(pattern) : counts[bin] > 0;
  const topBins = isLong
    ? sort(allBins.filter(isListed), (bin) => -counts[bin]).slice(0, MAX_BAR_COUNT)
    : allBins;
  const visibleBins = [...new Set([...topBins, ...selectedBins])];
  const maxCount = max(visibleBins, (bin) => counts[bin]) || 1;
  const toggleBin = (bin: number): void =>
    onSelect(
      selectedMask?.[bin] ? selectedBins.filter((other) => other !== bin) : [...selectedBins, bin],
    );
  return (
    <>
      {visibleBins.map((bin) => (
        <button
          key={bin}
          className="facet-bar"
          aria-pressed={Boolean(selectedMask?.[bin])}
          data-is-excluded={selectedMask && !selectedMask[bin]}
          title={bins[bin].label}
          onClick={() => toggleBin(bin)}
        >
          <bdi>{bins[bin].label}</bdi>
          <span
            style={{ width: `${(100 * counts[bin]) / maxCount}%`, background: getColor(bin) }}
          />{" "}
          <span className="number">{formatCount(counts[bin])}</span>
        </button>
      ))}
      {isLong && (
        <TextField
          label={`Find among ${formatCount(bins.length)} values of ${name}`}
          value={searchText}
          onChange={setSearchText}
        />
      )}
    </>
  );
}

/** A brushable histogram, with two selects for keyboard access to the same range. */
function RangeChart({ facet, counts, filter, getColor, onSelect }: ChartProps): ReactElement {
  const { name, bins } = facet;
  const anchor = useRef(0);
  const selectedMask = filter?.bins.includes(1) ? filter.bins : undefined;
  const [from, to] = selectedMask
    ? [selectedMask.indexOf(1), selectedMask.lastIndexOf(1)]
    : [0, bins.length - 1];
  const maxCount = max(counts.subarray(0, bins.length)) || 1;
  function selectRange(a: number, b: number): void {
    const [firstBin, lastBin] = [Math.min(a, b), Math.max(a, b)];
    if (firstBin !== from || lastBin !== to || (filter && !selectedMask))
      onSelect(lastBin - firstBin + 1 < bins.length ? range(firstBin, lastBin + 1) : []);
  }
  function handleDrag(event: PointerEvent<HTMLElement>): void {
    const { width } = getFrameRect(event.currentTarget);
    const pointerBin = Math.floor((bins.length * getPointerPosition(event)[0]) / width);
    const bin = Math.max(0, Math.min(bins.length - 1, pointerBin));
    if (event.type === "pointerdown") {
      event.currentTarget.setPointerCapture(event.pointerId);
      anchor.current = bin;
    }
    if (event.currentTarget.hasPointerCapture(event.pointerId)) selectRange(anchor.current, bin);
  }
  // The selected choices show the filter's own bounds, which an edit can move inside a bin.
  const [minLabel, maxLabel] = filter?.range?.map(facet.formatValue) ?? [];
  function renderSelect(end: "first" | "last", onChange: (bin: number) => void): ReactElement {
    const [selected, label] = end === "first" ? [from, minLabel] : [to, maxLabel];
    return (
      <Select
        hideLabel
        label={`${name} ${end === "first" ? "from" : "to"}`}
        choices={bins.map((bin, index) => [
          String(index),
          (index === selected && label) || bin[end],
        ])}
        value={String(selected)}
        onChange={(bin) => onChange(Number(bin))}
      />
    );
  }
  return (
    <>
      <div
        className="facet-histogram"
        aria-hidden
        onPointerDown={handleDrag}
        onPointerMove={handleDrag}
      >
        {bins.map(({ label }, bin) => (
          <span
            key={bin}
            title={`${label}: ${pluralize(counts[bin], "document")}`}
            data-is-excluded={filter !== undefined && !filter.bins[bin]}
            style={{
              height: `${(100 * counts[bin]) / maxCount}%`,
              minHeight: Math.min(2, 2 * counts[bin]),
              background: getColor(bin),
            }}
          />
        ))}
      </div>
      <div className="facet-range">
        {renderSelect("first", (bin) => selectRange(bin, Math.max(bin, to)))}
        <span className="muted">to</span>
        {renderSelect("last", (bin) => selectRange(Math.min(from, bin), bin))}
      </div>
    </>
  );
}
