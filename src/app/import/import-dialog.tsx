import { max } from "d3";
import { useState, type ReactElement } from "react";
import {
  countProblems,
  formatProblemLocation,
} from "../../features/corpus/components/describe-import.ts";
import { getFormat, isSystemFile } from "../../formats/file-types.ts";
import type { Table } from "../../formats/export/csv.ts";
import type { ReadOptions } from "../../formats/read-options.ts";
import type { FileReport, ReadReport, ProblemKind, LengthBin } from "../../formats/read-report.ts";
import { getSourceKey, type Source, type SourceFile } from "../../runtime/build-config.ts";
import { changeReadOptions, getReadOptionsWorkspaceId } from "../../state/read-options.ts";
import { showDialog, useStore, type FailedBuild } from "../../state/store.ts";
import { Plot } from "../../ui/charts/plot.tsx";
import { Dialog } from "../../ui/controls/dialog.tsx";
import { SegmentedControl } from "../../ui/controls/fields.tsx";
import { Figure } from "../../ui/figure/figure.tsx";
import { capitalize, pluralize, formatCount } from "../../ui/format.ts";
import { UndoBar } from "../inspector/undo-controls.tsx";
import { DetachedEditsNotice, FailedBuildNotice, SuggestedFixes } from "./build-notices.tsx";
import { FileSettings } from "./file-settings.tsx";
import { SaveCsvButton } from "../../ui/table/data-table.tsx";
import { Pager, usePage } from "../../ui/table/pager.tsx";
import "./import.css";

export default function ImportDialog(): ReactElement | null {
  const id = useStore((state) => getReadOptionsWorkspaceId(state) ?? "");
  const source = useStore((state) => state.workspaces[id]?.source);
  const failedBuild = useStore((state) =>
    state.failedBuild?.workspaceId === id ? state.failedBuild : undefined,
  );
  const isBuilding = useStore((state) => state.build?.workspaceId === id);
  const lastImport = useLastImport(id, isBuilding, failedBuild);
  if (source?.kind !== "files") return null;

  const report = lastImport?.report;
  const isStale = !lastImport || getSourceKey(lastImport.source) !== getSourceKey(source);
  const files = (report?.files ?? source.files.map(createPlaceholderReport)).filter(
    ({ format }) => format,
  );
  return (
    <Dialog title="How the files are read" onClose={() => showDialog(undefined)}>
      <div className="import" aria-busy={isBuilding}>
        {failedBuild && <FailedBuildNotice failedBuild={failedBuild} isInDialog />}
        <DetachedEditsNotice workspaceId={id} />
        {source.lacksTexts && (
          <p>This project was saved without its texts, so they cannot be read again.</p>
        )}
        {files.length > 0 && !source.lacksTexts && (
          <FileSettings workspaceId={id} files={files} options={source.options} isStale={isStale} />
        )}
        {!source.lacksTexts && (
          <div className="row import-progress">
            <span className="muted">
              {isBuilding
                ? "Reading and building again…"
                : "A change builds the space again at once."}
            </span>
            {Object.keys(source.options).length > 0 && (
              <button className="button small" onClick={() => changeReadOptions(id, {})}>
                Back to the best guess
              </button>
            )}
            <UndoBar workspaceId={id} />
          </div>
        )}
        {report && (
          <div className="import-outcome" data-is-stale={isStale}>
            <ProblemList
              report={report}
              isLocked={isStale || !!source.lacksTexts}
              onApplyFix={(change) => changeReadOptions(id, { ...source.options, ...change })}
            />
            <LengthsFigure bins={report.lengths} />
          </div>
        )}
      </div>
    </Dialog>
  );
}

interface LastImport {
  source: Source;
  report: ReadReport;
}

/** The latest report, from a successful or a failed build. It is retained during the next build. */
function useLastImport(
  id: string,
  isBuilding: boolean,
  failed?: FailedBuild,
): LastImport | undefined {
  const built = useStore(({ spaces }) => (id in spaces ? spaces[id] : undefined));
  const [last, setLast] = useState<LastImport>();
  const report = failed?.report ?? built?.summary.report;
  const buildConfig = failed?.report ? failed.buildConfig : built?.buildConfig;
  if (report && buildConfig && report !== last?.report && !(last && isBuilding)) {
    setLast({ source: buildConfig.source, report });
  }
  return last;
}

/** A placeholder for a file's report when the build failed before producing one. */
function createPlaceholderReport({ name }: SourceFile): FileReport {
  const format = isSystemFile(name) ? undefined : getFormat(name);
  return { name: name.normalize(), format, documentCount: 0, options: {}, preview: [] };
}

const PAGE_SIZE = 10;
/** In descending order of severity. */
const kinds: ProblemKind[] = ["broken", "skipped", "empty", "irregular", "renamed", "duplicate"];

interface ProblemListProps {
  report: ReadReport;
  /** Disables the suggested fixes, which are valid only for the options that produced `report`. */
  isLocked: boolean;
  onApplyFix: (change: ReadOptions) => void;
}

function ProblemList({ report, isLocked, onApplyFix }: ProblemListProps): ReactElement {
  const [kindFilter, setKindFilter] = useState<ProblemKind | "all">("all");
  const groups = kinds
    .map((kind) => ({ kind, problems: report.problems.filter((problem) => problem.kind === kind) }))
    .filter(({ problems }) => problems.length > 0);
  const selectedGroup = groups.find(({ kind }) => kind === kindFilter);
  const visible = selectedGroup?.problems ?? groups.flatMap(({ problems }) => problems);
  const page = usePage(visible, PAGE_SIZE, kindFilter);
  const loaded = report.files.filter(({ documentCount }) => documentCount > 0).length;
  return (
    <section className="report" aria-label="Report">
      <header className="row">
        <h3>Report</h3>
        <p>
          {pluralize(report.documentCount, "document")} loaded from{" "}
          {loaded < report.files.length && `${formatCount(loaded)} of `}
          {pluralize(report.files.length, "file")}, with{" "}
          {groups.length === 0
            ? "no problems"
            : pluralize(countProblems(report.problems), "problem")}
          .
        </p>
        <SaveCsvButton fileName="reading-report.csv" getTable={() => createReportTable(report)} />
      </header>
      {groups.length > 1 && (
        <SegmentedControl<ProblemKind | "all">
          label="Kind of problem"
          hideLabel
          choices={[
            ["all", "All"],
            ...groups.map(({ kind, problems }): [ProblemKind, string] => [
              kind,
              `${capitalize(kind)} ${formatCount(countProblems(problems))}`,
            ]),
          ]}
          value={selectedGroup?.kind ?? "all"}
          onChange={setKindFilter}
        />
      )}
      <ul aria-label="Problems">
        {page.items.map((problem, index) => (
          <li key={page.offset + index}>
            <span className="problem-kind" data-kind={problem.kind}>
              {capitalize(problem.kind)}
            </span>
            <div>
              <strong>
                <bdi>{formatProblemLocation(problem)}</bdi>:
              </strong>{" "}
              {problem.message}
              <SuggestedFixes
                fixes={problem.remedies}
                isDisabled={isLocked}
                onSelect={onApplyFix}
              />
            </div>
          </li>
        ))}
      </ul>
      <Pager {...page} />
    </section>
  );
}

function createReportTable({ files, problems }: ReadReport): Table {
  const rows: Table["rows"] = [];
  for (const { file, line, kind, message } of problems) rows.push([file, line, kind, message]);
  for (const { name, documentCount } of files) {
    if (documentCount > 0)
      rows.push([name, undefined, "loaded", pluralize(documentCount, "document")]);
  }
  return { columns: ["file", "line", "outcome", "detail"], rows };
}

/** The minimum bar width for a count or tick label, in pixels. */
const LABEL_WIDTH = 52;

function LengthsFigure({ bins }: { bins: LengthBin[] }): ReactElement {
  const maxCount = max(bins, ({ documentCount }) => documentCount) ?? 1;
  const edges = [...bins.map(({ minWords }) => minWords), bins.at(-1)!.maxWords + 1];
  return (
    <Figure
      title="Document lengths"
      table={{
        columns: ["fewest words", "most words", "documents"],
        rows: bins.map((bin) => [bin.minWords, bin.maxWords, bin.documentCount]),
      }}
    >
      {(width) => {
        const tickInterval = Math.ceil((LABEL_WIDTH * bins.length) / Math.max(1, width - 90));
        return (
          <Plot
            width={width}
            height={170}
            margin={{ right: 26, left: 70 }}
            x={{
              title: "Words per document",
              domain: [0, bins.length],
              ticks: [...edges.keys()].filter((edge) => edge % tickInterval === 0),
              format: (edge) => formatCount(edges[edge]),
            }}
            y={{ title: "Documents", domain: [0, 1.15 * maxCount], isInteger: true }}
          >
            {(x, y) =>
              bins.map(({ minWords, documentCount }, bin) => {
                const height = documentCount && Math.max(1.5, y(0) - y(documentCount));
                return (
                  <g key={minWords} transform={`translate(${x(bin)} ${y(0) - height})`} aria-hidden>
                    <rect
                      x={1}
                      width={x(1) - x(0) - 2}
                      height={height}
                      fill="var(--document)"
                      opacity={0.75}
                    />
                    {tickInterval === 1 && documentCount > 0 && (
                      <text className="halo" x={(x(1) - x(0)) / 2} y={-5} textAnchor="middle">
                        {formatCount(documentCount)}
                      </text>
                    )}
                  </g>
                );
              })
            }
          </Plot>
        );
      }}
    </Figure>
  );
}
