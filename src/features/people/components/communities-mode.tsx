import { Fragment, useState, type MouseEvent, type ReactElement, type ReactNode } from "react";
import type { PeopleOptions } from "../../../engine/methods/people/profiles.ts";
import { isSignificant } from "../../../engine/statistics/significance.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useInputQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { measureHeadingWidth, type CellPosition } from "../../../ui/charts/heat-map.tsx";
import { ColorLegend, MatrixImage } from "../../../ui/charts/matrix-image.tsx";
import { truncateToWidth } from "../../../ui/charts/measure-text.ts";
import { NumberField } from "../../../ui/controls/fields.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { formatCosine, formatCount, formatPValue, pluralize } from "../../../ui/format.ts";
import { getFrameRect, getPointerPosition } from "../../../ui/magnification.ts";
import { categoryColors } from "../../../ui/palette.ts";
import { SaveCsvButton } from "../../../ui/table/data-table.tsx";
import { TermChips } from "../../../ui/text/chips.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { MAX_COMMUNITY_COUNT, MAX_VISIBLE_PEOPLE, peopleState } from "../definition.ts";
import type { CommunitiesResult } from "../queries/communities.ts";
import { CommunitiesMathematics } from "./mathematics.tsx";
import { formatPersonCount, PersonChip, PersonLabel } from "./person.tsx";

const DEFAULT_VISIBLE_PEOPLE = 50;

const MAX_LISTED_MEMBERS = 30;

export function useCommunitiesMode(people: PeopleOptions | undefined): ViewProps {
  const space = useSpace();
  const [count, setCount] = useStateField(peopleState.communities);
  const [maxVisible = DEFAULT_VISIBLE_PEOPLE, setMaxVisible] = useStateField(peopleState.shown);
  const { result, inputError } = useInputQuery(
    "people",
    "getCommunities",
    people && { people, count, maxVisible },
  );
  if (!people || !result) return { summary: inputError };
  const { communities, vectorCount, k } = result;
  if (vectorCount < 2)
    return {
      summary: `In ${pluralize(k, "dimension")}, fewer than two people have a vector, so there are no communities.`,
    };
  const groupLabel = isSignificant(result.pValue ?? 1) ? "Community" : "Group";
  const rows = communities.flatMap(({ members, words }, index) =>
    members.map((name) => [name, index + 1, words.join(" ")]),
  );
  return {
    summary: <CommunitiesSummary result={result} />,
    mathematics: <CommunitiesMathematics {...result} isAutomatic={count === undefined} />,
    children: (
      <>
        <div className="row">
          <NumberField
            label="Number of communities"
            min={1}
            max={MAX_COMMUNITY_COUNT}
            placeholder="auto"
            value={count}
            onChange={setCount}
          />
          {vectorCount > DEFAULT_VISIBLE_PEOPLE && (
            <NumberField
              label="People in the heat map"
              min={1}
              max={MAX_VISIBLE_PEOPLE}
              value={maxVisible}
              onChange={setMaxVisible}
            />
          )}
          <SaveCsvButton
            fileName="communities.csv"
            getTable={() => ({ columns: ["person", "community", "its words"], rows })}
          />
        </div>
        <CommunitiesFigure
          {...result}
          getFullTable={() => runQuery(space, "people", "getPairsTable", people)}
        />
        <div className="columns">
          {communities.map(({ members, words }, index) => (
            <section
              key={index}
              className="card card-stack people-community"
              style={{ borderLeftColor: categoryColors[index] }}
              aria-label={`${groupLabel} ${index + 1}`}
            >
              <h2>
                {groupLabel} {index + 1}{" "}
                <span className="muted">· {formatPersonCount(members.length)}</span>
              </h2>
              <div className="row">
                <TermChips terms={words} />
              </div>
              <p>
                {members.slice(0, MAX_LISTED_MEMBERS).map((name, memberIndex) => (
                  <Fragment key={name}>
                    {memberIndex > 0 && " · "}
                    <PersonChip name={name} />
                  </Fragment>
                ))}
                {members.length > MAX_LISTED_MEMBERS &&
                  ` and ${formatCount(members.length - MAX_LISTED_MEMBERS)} more`}
              </p>
            </section>
          ))}
        </div>
      </>
    ),
  };
}

function CommunitiesSummary({ result }: { result: CommunitiesResult }): ReactNode {
  const { communities, vectorCount, personCount, within, between, pValue } = result;
  const people = `${formatPersonCount(vectorCount)}${vectorCount < personCount ? " who have a vector" : ""}`;
  if (communities.length === 1) return <>The {people} are in one group.</>;
  const partition = `k-means divides the ${people} into ${communities.length} groups`;
  if (pValue === undefined) {
    return `Spherical ${partition}. It does so on any data, and too few people have two documents to test whether these groups are communities.`;
  }
  const test = `split-half permutation test, ${formatPValue(pValue)}`;
  if (!isSignificant(pValue)) {
    return (
      <>
        <strong>There is no evidence of communities.</strong> Spherical {partition}, but groups
        found in one half of their documents do not replicate in the other ({test}).
      </>
    );
  }
  return (
    <>
      The {people} form <strong>{communities.length} communities</strong> ({test}).
      {within !== undefined && between !== undefined && (
        <>
          {" "}
          The mean cosine is <strong>{formatCosine(within)}</strong> within communities and{" "}
          <strong>{formatCosine(between)}</strong> between them.
        </>
      )}
    </>
  );
}

const HEADER_HEIGHT = 20;
const LEGEND_HEIGHT = 28;
const [MIN_ROW_HEIGHT, MAX_ROW_HEIGHT] = [12.5, 36];

function CommunitiesFigure(
  props: CommunitiesResult & { getFullTable: () => Promise<Table> },
): ReactElement {
  const { visibleNames, cells, communities, vectorCount, getFullTable } = props;
  const [hoveredCell, setHoveredCell] = useState<CellPosition>();
  const names = visibleNames.flat();
  const blocks = visibleNames.flatMap((group, index) =>
    group.length > 0
      ? { index, from: visibleNames.slice(0, index).flat().length, count: group.length }
      : [],
  );
  const cosine = hoveredCell && cells[hoveredCell.row]?.[hoveredCell.column];

  function handlePointerMove(event: MouseEvent): void {
    const { width, height } = getFrameRect(event.currentTarget);
    const [x, y] = getPointerPosition(event);
    const toCellIndex = (fraction: number): number => Math.floor(fraction * names.length);
    setHoveredCell({ row: toCellIndex(y / height), column: toCellIndex(x / width) });
  }

  return (
    <Figure
      title="Similarity matrix"
      subtitle={`cosines${names.length < vectorCount ? ` of the ${names.length} most prolific people` : ""}, with rows and columns in the same order`}
      table={{
        columns: ["person", ...names],
        rows: names.map((name, row) => [name, ...cells[row]]),
      }}
      getFullTable={getFullTable}
      footer={
        hoveredCell && cosine !== undefined ? (
          <>
            {names[hoveredCell.row]} and {names[hoveredCell.column]}:{" "}
            <strong>{formatCosine(cosine)}</strong>
          </>
        ) : (
          <span className="muted">
            Point at a cell for its cosine. Click a name to list the nearest people.
          </span>
        )
      }
    >
      {(width) => {
        const left = Math.min(measureHeadingWidth(names), 0.4 * width);
        const rowHeight = Math.max(MIN_ROW_HEIGHT, Math.min(MAX_ROW_HEIGHT, 480 / names.length));
        const columnWidth = Math.min(
          Math.max(1.2 * rowHeight, 480 / names.length),
          (width - left - 2) / names.length,
        );
        const size = { width: columnWidth * names.length, height: rowHeight * names.length };
        return (
          <svg width={width} height={HEADER_HEIGHT + size.height + LEGEND_HEIGHT}>
            <g
              transform={`translate(${left + (width - left - size.width) / 2 - 1} ${HEADER_HEIGHT})`}
            >
              <MatrixImage cells={cells} maxMagnitude={1} {...size} />
              {names.map((name, row) => (
                <PersonLabel
                  key={name}
                  name={name}
                  maxWidth={left - 8}
                  x={-6}
                  y={(row + 0.5) * rowHeight}
                  fontSize={Math.min(13, 0.9 * rowHeight)}
                  textAnchor="end"
                />
              ))}
              {blocks.map(({ index, from, count }) => (
                <g key={index} aria-hidden>
                  <rect
                    x={from * columnWidth}
                    y={from * rowHeight}
                    width={count * columnWidth}
                    height={count * rowHeight}
                    fill="none"
                    stroke={categoryColors[index]}
                    strokeWidth={2.5}
                  />
                  <text x={(from + count / 2) * columnWidth} y={-7} textAnchor="middle">
                    {count * columnWidth < 50
                      ? index + 1
                      : truncateToWidth(
                          `${index + 1} · ${communities[index].words.slice(0, 3).join(", ")}`,
                          count * columnWidth - 8,
                        )}
                  </text>
                </g>
              ))}
              <rect
                {...size}
                fill="none"
                pointerEvents="all"
                onPointerMove={handlePointerMove}
                onPointerLeave={() => setHoveredCell(undefined)}
              />
              <ColorLegend x={size.width} y={size.height + 16} maxMagnitude={1} isSigned />
            </g>
          </svg>
        );
      }}
    </Figure>
  );
}
