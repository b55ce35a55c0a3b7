import type { ReactElement } from "react";
import type { Association } from "../../../engine/methods/dimensions/covariates.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useSpace } from "../../../state/use-space.ts";
import { getDivergingColor } from "../../../ui/charts/heat-map.tsx";
import { formatFixed } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { TermChips } from "../../../ui/text/chips.tsx";
import type { DimensionsPage } from "../queries/index.ts";

export const DIMENSIONS_PER_PAGE = 6;
const MAX_COVARIATE_COLUMNS = 4;
/** Above 1, so that the text of a cell with R² = 1 still has enough contrast. */
const COLOR_SCALE_MAX = 1.9;

interface DimensionTableProps {
  page: DimensionsPage;
  onSelectDimension: (dimension: number) => void;
  onOffsetChange: (offset: number) => void;
  onSelectCovariate: (name: string) => void;
}

export function DimensionTable(props: DimensionTableProps): ReactElement {
  const { page, onSelectDimension, onOffsetChange: onChange, onSelectCovariate } = props;
  const space = useSpace();
  const covariates = page.covariates.filter(
    ({ name }, index) => index < MAX_COVARIATE_COLUMNS || name === page.covariate?.name,
  );

  async function getTable(): Promise<Table> {
    const request = { order: "number", offset: 0, count: space.dimensions } as const;
    const fullPage = await runQuery(space, "dimensions", "getDimensionsPage", request);
    return {
      columns: [
        "dimension",
        "negative end",
        "positive end",
        ...fullPage.covariates.flatMap(({ name }) => [`${name}: explained`, `${name}: r`]),
        ...fullPage.covariates.map(({ name }) => `${name}: corrected p`),
      ],
      rows: fullPage.rows.map(({ dimension, ends }, x) => [
        dimension,
        ...ends.map((terms) => terms.join(", ")),
        ...fullPage.covariates.flatMap(({ associations }) => [
          associations[x]?.explained,
          associations[x]?.correlation,
        ]),
        ...fullPage.covariates.map(({ associations }) => associations[x]?.pValue),
      ]),
    };
  }

  type Row = DimensionsPage["rows"][number];
  const columns: Column<Row>[] = [
    {
      header: "Dimension",
      cell: ({ dimension }) => (
        <>
          <button
            className="button small"
            aria-label={`Dimension ${dimension}`}
            aria-pressed={dimension === page.selected.dimension}
            onClick={() => onSelectDimension(dimension)}
          >
            {dimension}
          </button>
          {dimension > space.k && <small className="muted"> past k</small>}
        </>
      ),
    },
    { header: "Negative loadings", cell: ({ ends }) => <TermRow terms={ends[0]} /> },
    { header: "Positive loadings", cell: ({ ends }) => <TermRow terms={ends[1]} /> },
    ...covariates.map(({ name, associations }): Column<Row> => ({
      header: (
        <button
          className="button small"
          aria-pressed={name === page.covariate?.name}
          title={name}
          onClick={() => onSelectCovariate(name)}
        >
          {name}
        </button>
      ),
      isNumeric: true,
      cell: ({ dimension }) => <AssociationValue association={associations[dimension - 1]} />,
    })),
  ];
  const legend =
    "Values are adjusted R². * marks a significant association; ↗ and ↘ give the sign of r.";
  return (
    <section className="card" aria-label="The dimensions">
      <DataTable
        className="dimensions-table"
        columns={columns}
        rows={page.rows}
        page={{
          offset: page.offset,
          pageSize: DIMENSIONS_PER_PAGE,
          total: space.dimensions,
          onChange,
        }}
        csv={{ fileName: "dimensions.csv", getTable }}
        footer={covariates.length > 0 && <small className="muted">{legend}</small>}
      />
    </section>
  );
}

export function TermRow({ terms }: { terms: string[] }): ReactElement {
  return (
    <span className="row">
      <TermChips terms={terms} />
    </span>
  );
}

function AssociationValue({ association }: { association: Association | undefined }): ReactElement {
  if (!association) return <span className="muted">constant</span>;
  const { explained, correlation, isSignificant } = association;
  if (!isSignificant) return <span className="muted">{formatFixed(explained)}</span>;
  const isNegative = correlation !== undefined && correlation < 0;
  const signedValue = isNegative ? -explained : explained;
  const { fill, textColor } = getDivergingColor(signedValue, COLOR_SCALE_MAX);
  return (
    <span className="significant" style={{ background: fill, color: textColor }}>
      {formatFixed(explained)}*{correlation !== undefined && (isNegative ? " ↘" : " ↗")}
    </span>
  );
}
