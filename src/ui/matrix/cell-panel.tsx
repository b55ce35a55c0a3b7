import { max, sort, sum } from "d3";
import type { ReactElement, ReactNode } from "react";
import { useQuery } from "../../state/use-query.ts";
import { getDivergingColor } from "../charts/heat-map.tsx";
import { formatCount, formatFixed, formatNumber } from "../format.ts";
import { InspectorPortal } from "../inspector-slot.tsx";
import { DocumentChip, TermChip } from "../text/chips.tsx";
import { MarkedText } from "../text/marked-text.tsx";
import "./cell-panel.css";
import { getDecimalCount } from "./cell-style.ts";
import type { CellId } from "../../runtime/queries/cells.ts";
import type { CellDetails } from "../../runtime/queries/cells.ts";
import { DataTable, type Column } from "../table/data-table.tsx";

const MAX_SUMMANDS = 9;

/** Derives one cell's weighted value and its rank-k reconstruction, in the inspector. */
export function CellPanel({ name }: { name: CellId | undefined }): ReactNode {
  const parameters = name && { term: name.term, document: name.document };
  const cell = useQuery("cells", "getCellDetails", parameters);
  if (!cell) return null;
  const k = cell.parts.length;
  return (
    <InspectorPortal
      kind="Cell"
      title={
        <>
          <TermChip term={cell.term} /> <span className="muted">in</span>{" "}
          <DocumentChip id={cell.document} />
        </>
      }
    >
      <p>
        <MarkedText marked={cell.text} isPlain />
      </p>
      <h3>From count to weight</h3>
      <StepTable steps={getWeightingSteps(cell)} />
      <h3>Rank-{k} reconstruction</h3>
      <p className="muted">u × σ × v, by dimension{k > MAX_SUMMANDS && ": the largest"}</p>
      <StepTable steps={getReconstructionSteps(cell)} />
    </InspectorPortal>
  );
}

interface Step {
  name: ReactNode;
  derivation?: string;
  value: string;
  background?: string;
  isTotal?: boolean;
}

const stepColumns: Column<Step>[] = [
  {
    header: "Step",
    cell: ({ name, derivation }) => (
      <>
        {name} {derivation && <small>{derivation}</small>}
      </>
    ),
  },
  {
    header: "Value",
    isNumeric: true,
    cell: ({ value, background }) => <div style={{ background }}>{value}</div>,
  },
];

function StepTable({ steps }: { steps: (Step | false)[] }): ReactElement {
  return (
    <DataTable
      className="arithmetic"
      columns={stepColumns}
      rows={steps.filter((step) => step !== false)}
      getRowClassName={({ isTotal }) => (isTotal ? "total" : undefined)}
      isHeaderHidden
    />
  );
}

function getWeightingSteps(cell: CellDetails): (Step | false)[] {
  const { count, local, global, scale, weighted, weighting } = cell;
  const format = (value: number): string => formatNumber(value, 4);
  const scaling = `1 / ${format(1 / scale)}, the column’s norm`;
  return [
    { name: "Count tf", value: format(count) },
    { name: "Local weight L", derivation: describeLocalWeight(cell), value: format(local) },
    { name: "× global weight G", derivation: describeGlobalWeight(cell), value: format(global) },
    weighting.unitLength && { name: "× unit scaling", derivation: scaling, value: format(scale) },
    { name: "Weighted", value: format(weighted), isTotal: true },
  ];
}

function getReconstructionSteps(cell: CellDetails): (Step | false)[] {
  const { parts: summands, rebuilt: reconstructed, weighted } = cell;
  const residual = weighted - reconstructed;
  const byMagnitude = sort(summands.entries(), ([, { product }]) => -Math.abs(product));
  const visible = sort(byMagnitude.slice(0, MAX_SUMMANDS), ([index]) => index);
  const others = byMagnitude.slice(MAX_SUMMANDS).map(([, { product }]) => product);
  const maxMagnitude = max(summands, ({ product }) => Math.abs(product))!;
  const decimals = Math.min(4, getDecimalCount(maxMagnitude) + 1);
  const format = (value: number): string => formatFixed(value, decimals);
  const formatFactor = (value: number): string =>
    formatFixed(value, getDecimalCount(Math.abs(value) + 0.01));
  return [
    ...visible.map(([index, { u, sigma, v, product }]) => ({
      name: (
        <span className="summand">
          <span className="muted">{index + 1}</span> {[u, sigma, v].map(formatFactor).join(" × ")}
        </span>
      ),
      value: format(product),
      background: getDivergingColor(product, 2 * maxMagnitude).fill,
    })),
    others.length > 0 && {
      name: `The other ${formatCount(others.length)}`,
      value: format(sum(others)),
    },
    { name: "Reconstruction", value: format(reconstructed), isTotal: true },
    { name: "Residual", derivation: "weighted − reconstruction", value: format(residual) },
  ];
}

function describeLocalWeight({ weighting, count, length }: CellDetails): string {
  const tf = formatNumber(count, 4);
  return {
    count: "the count itself",
    binary: "1 if present",
    log: `ln(1 + ${tf})`,
    share: length === 0 ? "the document has no terms" : `${tf} / ${formatNumber(length, 4)} terms`,
  }[weighting.local];
}

function describeGlobalWeight(cell: CellDetails): string {
  const [n, df] = [cell.documentCount, cell.documentFrequency].map(formatCount);
  // The cell lacks the sum inside each formula, so it is recovered from the global weight.
  const describeEntropy = (documents: number): string =>
    `1 − entropy ${formatFixed((1 - cell.global) * Math.log(documents), 3)} / ln ${formatCount(documents)}`;
  return {
    none: "none",
    idf: `ln(${n} / ${df})`,
    "smooth-idf": `ln((1 + ${n}) / (1 + ${df})) + 1`,
    "gf-idf": `${formatNumber(cell.totalCount, 4)} / ${df}`,
    normal: `1 / √${formatNumber(cell.global ** -2, 4)}`,
    entropy: describeEntropy(cell.documentCount),
    "smooth-entropy": describeEntropy(cell.documentCount + 1),
  }[cell.weighting.global];
}
