import type { ReactElement } from "react";
import { exampleFilter } from "../../../examples/search.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useSelectedDocuments } from "../../../state/selection.ts";
import { useInputQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { setStateField, useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl, Slider, TextArea } from "../../../ui/controls/fields.tsx";
import {
  defineTextField,
  ExampleSource,
  useExampleGroup,
  withMode,
} from "../../../ui/example-group.tsx";
import {
  formatCount,
  formatFixed,
  formatList,
  formatPercent,
  pluralize,
} from "../../../ui/format.ts";
import { SaveCsvButton } from "../../../ui/table/data-table.tsx";
import { Pager, usePageOffset } from "../../../ui/table/pager.tsx";
import { describeListBaseline } from "../../../ui/text/baseline-notes.tsx";
import { MatchLegend, MatchText } from "../../../ui/text/match-text.tsx";
import { MissingDocumentsNote } from "../../../ui/text/missing-documents-note.tsx";
import { Notice, type ViewProps } from "../../../ui/view.tsx";
import { searchState } from "../definition.ts";
import type { FilterPage, FilterRequest } from "../queries/filter.ts";
import { FilterMathematics } from "./mathematics.tsx";
import { ScoreText } from "./score.tsx";

const PAGE_SIZE = 20;
const verdictLabels = { "above chance": "5%", "well above chance": "1%" };

export function useFilterMode(isVisible: boolean): ViewProps {
  const selected = useSelectedDocuments();
  const group = useExampleGroup({
    space: "state-of-the-union",
    fields: {
      profile: defineTextField(searchState.profile, exampleFilter.profile),
      batch: defineTextField(searchState.batch, exampleFilter.batch),
    },
  });
  const { value: profile = "", edit: setProfile } = group.fields.profile;
  const { value: batch = "", edit: setBatch } = group.fields.batch;
  const [minVerdict = "well above chance"] = useStateField(searchState.verdict);
  const [minCosine = 0.5] = useStateField(searchState.cosine);
  const request = isVisible ? { profile, batch, minVerdict, minCosine } : undefined;
  const [offset, setOffset] = usePageOffset(request);
  const pageRequest = request && { ...request, offset, count: PAGE_SIZE };
  const { result: filtered, inputError } = useInputQuery("search", "getFilterPage", pageRequest);
  if (!request || !(filtered || inputError)) return {};

  const addSelected = (): void =>
    setProfile([profile.trim(), ...selected.map((id) => `@${id}`)].join("\n").trim());

  return {
    summary: filtered ? (
      <FilterSummary {...filtered} />
    ) : (
      `The texts cannot be filtered. ${inputError}`
    ),
    mathematics: filtered && <FilterMathematics filtered={filtered} />,
    children: (
      <>
        <ExampleSource
          group={withMode(group, searchState.mode, "filter")}
          prompt="Enter your interests and the texts to filter."
        >
          It was written for this project.
        </ExampleSource>
        <div className="columns">
          <section className="card search-stack">
            <h2>
              Profile <span className="muted search-legend">· one interest per line</span>
            </h2>
            <TextArea label="Profile" rows={4} value={profile} onChange={setProfile} />
            <div>
              <button
                className="button small"
                disabled={selected.length === 0}
                onClick={addSelected}
              >
                Add the selected documents
              </button>
            </div>
          </section>
          <section className="card search-stack">
            <h2>
              New texts <span className="muted search-legend">· lines, paragraphs or a table</span>
            </h2>
            <TextArea label="New texts" rows={4} value={request.batch} onChange={setBatch} />
            <p className="muted search-legend">They are folded in: the space does not change.</p>
          </section>
        </div>
        {filtered && <FilterResults {...{ filtered, request }} onOffsetChange={setOffset} />}
      </>
    ),
  };
}

interface FilterResultsProps {
  filtered: FilterPage;
  request: FilterRequest;
  onOffsetChange: (offset: number) => void;
}

function FilterResults({ filtered, request, onOffsetChange }: FilterResultsProps): ReactElement {
  const space = useSpace();
  const { offset, total } = filtered;
  return (
    <>
      <MissingDocumentsNote ids={filtered.missingIds} />
      {filtered.unusable.length > 0 && (
        <Notice>
          <p>
            These lines of the profile have no vector and are ignored:{" "}
            {formatList(filtered.unusable.map((line) => `“${line}”`))}.
          </p>
        </Notice>
      )}
      <div className="row">
        {filtered.hasBaseline ? (
          <SegmentedControl
            label="Significance level"
            choices={verdictLabels}
            value={request.minVerdict}
            onChange={(verdict) => setStateField(searchState.verdict, verdict)}
          />
        ) : (
          <>
            <Slider
              label="Minimum cosine"
              min={0}
              max={1}
              step={0.01}
              value={request.minCosine}
              onChange={(cosine) => setStateField(searchState.cosine, cosine)}
            >
              {formatFixed(request.minCosine)}
            </Slider>
            <span className="muted">This space has no random baseline.</span>
          </>
        )}
      </div>
      {total > 0 && filtered.interestCount > 0 && (
        <>
          <TextList filtered={filtered} isAccepted />
          <TextList filtered={filtered} isAccepted={false} />
          <div className="row">
            <Pager {...{ offset, total }} pageSize={PAGE_SIZE} onChange={onOffsetChange} />
            <SaveCsvButton
              fileName="filtered.csv"
              getTable={() => runQuery(space, "search", "getFilterTable", request)}
            />
            <span className="muted">
              {describeListBaseline(filtered.rows.map(({ best }) => best))}
            </span>
          </div>
        </>
      )}
    </>
  );
}

function FilterSummary(filtered: FilterPage): ReactElement {
  const { total, passedCount, unsharedCount, interestCount, falsePositiveRate } = filtered;
  if (total === 0) return <>Paste the texts to filter.</>;
  if (interestCount === 0) return <>The profile needs a line with a term of this space.</>;
  return (
    <>
      The profile accepts <strong>{formatCount(passedCount)}</strong> of {pluralize(total, "text")}
      {unsharedCount > 0 && (
        <>
          , <strong>{formatCount(unsharedCount)}</strong> of them without a term in common with
          their nearest interest
        </>
      )}
      .
      {filtered.hasBaseline &&
        ` The nominal false-positive rate for unrelated texts is ${formatPercent(falsePositiveRate).replace(".0%", "%")}.`}
    </>
  );
}

function TextList(props: { filtered: FilterPage; isAccepted: boolean }): ReactElement | null {
  const { filtered, isAccepted } = props;
  const title = isAccepted ? "Accepted" : "Rejected";
  const count = isAccepted ? filtered.passedCount : filtered.total - filtered.passedCount;
  const rows = filtered.rows.filter((row) => row.passes === isAccepted);
  if (rows.length === 0) return null;
  return (
    <section className="card" aria-label={title}>
      <header className="row search-head">
        <h2>
          {title} <span className="muted search-legend">· {pluralize(count, "text")}</span>
        </h2>
        <MatchLegend queryLabel="profile" />
      </header>
      <ol className="search-hits">
        {rows.map((row) => (
          <li key={row.id}>
            <div className="row">
              <span className="own">{row.id}</span>
              {filtered.interestCount > 1 && row.best && (
                <span className="muted search-legend">nearest to “{row.best.interest}”</span>
              )}
              {row.passes && row.sharedTerms.length === 0 && (
                <span className="search-badge">no shared term</span>
              )}
              <ScoreText score={row.best} />
            </div>
            <MatchText match={row.passes ? row : { ...row, contributions: [] }} />
          </li>
        ))}
      </ol>
    </section>
  );
}
