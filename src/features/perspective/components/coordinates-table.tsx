import { memo, type ReactElement } from "react";
import { getAxisKey } from "../../../engine/methods/perspective/axis.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { setStateField, useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl, TextField } from "../../../ui/controls/fields.tsx";
import { formatPercent } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { Pager, usePageOffset } from "../../../ui/table/pager.tsx";
import { formatCoordinate, truncateAxisName } from "../../../ui/text/axis-text.tsx";
import { Chip } from "../../../ui/text/chips.tsx";
import { kindLabels } from "../../../ui/wording.ts";
import { perspectiveState } from "../definition.ts";
import type {
  CoordinateOrder,
  CoordinatePage,
  PerspectiveRequest,
} from "../queries/coordinates.ts";

const PAGE_SIZE = 12;
/** No axis has this key, so the query sorts by the x axis. */
const DEFAULT_ORDER: CoordinateOrder = { by: "", isAscending: false };

export function CoordinatesTable({ request }: { request: PerspectiveRequest }): ReactElement {
  const [kind = "term", setKind] = useStateField(perspectiveState.list);
  const [order = DEFAULT_ORDER] = useStateField(perspectiveState.order);
  const [find = "", setFind] = useStateField(perspectiveState.find);
  const listRequest = { ...request, kind, order, find, count: PAGE_SIZE };
  const [offset, setOffset] = usePageOffset(listRequest);
  const page = useQuery("perspective", "getCoordinatePage", { ...listRequest, offset });
  return (
    <section className="card coordinates" aria-label="Table of coordinates">
      <div className="row">
        <h2>Table of coordinates</h2>
        <SegmentedControl
          label="List"
          hideLabel
          choices={kindLabels}
          value={kind}
          onChange={setKind}
        />
        <TextField label="Find by name" value={find} onChange={setFind} />
      </div>
      {page && <CoordinateRows {...page} />}
      {page?.total === 0 && <p className="muted">Nothing matches.</p>}
      {page && (
        <Pager offset={page.offset} pageSize={PAGE_SIZE} total={page.total} onChange={setOffset} />
      )}
    </section>
  );
}

const CoordinateRows = memo(function CoordinateRows({ kind, axes, order, rows }: CoordinatePage) {
  const { k } = useSpace();
  const maxMagnitude = Math.max(
    1e-6,
    ...rows.flatMap((row) => row.coordinates ?? []).map(Math.abs),
  );
  const axisColumns = axes.map((axis, index): Column<(typeof rows)[number], string> => ({
    header: truncateAxisName(axis, 110),
    sortKey: getAxisKey(axis),
    isNumeric: true,
    cell: ({ coordinates }) =>
      coordinates ? (
        <span
          className="coordinate"
          style={{ background: getCellColor(coordinates[index] / maxMagnitude) }}
        >
          {formatCoordinate(coordinates[index], [maxMagnitude])}
        </span>
      ) : (
        index === 0 && <span className="muted">no vector</span>
      ),
  }));
  function onSort(by: string): void {
    const isAscending = order.by === by ? !order.isAscending : by === "name";
    setStateField(perspectiveState.order, { by, isAscending });
  }
  return (
    <DataTable
      rows={rows}
      sorting={{ key: order.by, isDescending: !order.isAscending, onSort }}
      columns={[
        {
          header: kind,
          sortKey: "name",
          cell: ({ id, excerpt }) => (
            <>
              <Chip item={{ kind, id }} /> <span className="muted">{excerpt}</span>
            </>
          ),
        },
        ...axisColumns,
        axes.length < k && {
          header: "in span",
          sortKey: "share",
          isNumeric: true,
          cell: ({ share }) => share !== undefined && formatPercent(share),
        },
      ]}
    />
  );
});

function getCellColor(strength: number): string {
  const hue = strength < 0 ? "negative" : "positive";
  return `color-mix(in srgb, var(--${hue}) ${Math.round(34 * Math.abs(strength))}%, transparent)`;
}
