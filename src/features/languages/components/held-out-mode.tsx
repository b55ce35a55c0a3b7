import { useState, type ReactElement } from "react";
import { MAX_HELD_OUT } from "../../../engine/methods/languages/held-out.ts";
import { isSignificant } from "../../../engine/statistics/significance.ts";
import type { Table } from "../../../formats/export/csv.ts";
import { runQuery } from "../../../runtime/client.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { useStreamingQuery } from "../../../state/use-streaming-query.ts";
import { DataField, useDataText } from "../../../ui/controls/data-field.tsx";
import { Select } from "../../../ui/controls/fields.tsx";
import {
  formatCosine,
  formatCount,
  formatPercent,
  formatPValue,
  pluralize,
} from "../../../ui/format.ts";
import { SaveCsvButton } from "../../../ui/table/data-table.tsx";
import { Pager, usePageOffset } from "../../../ui/table/pager.tsx";
import { MarkedText } from "../../../ui/text/marked-text.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { languagesState } from "../definition.ts";
import type { HeldOutScores, MethodScore, Miss } from "../queries/held-out-test.ts";
import type { LanguagesOverview } from "../queries/overview.ts";
import type { TestPlan, TestProgress } from "../queries/test-spaces.ts";
import { LanguageChip, openLanguagesExample, site } from "./fallback-example.tsx";
import { HeldOutMathematics } from "./mathematics.tsx";
import { ByLanguageFigure, TopNAccuracyFigure, TopOneAccuracyFigure } from "./score-figures.tsx";

const intervalLabels = { 2: "Every second", 5: "Every fifth", 10: "Every tenth" };

export function useHeldOutMode(overview: LanguagesOverview | undefined): ViewProps {
  const space = useSpace();
  const languages = overview?.languages ?? [];
  const [selectedFrom = "", setFrom] = useStateField(languagesState.from);
  const [selectedTo = "", setTo] = useStateField(languagesState.to);
  const from = languages.includes(selectedFrom) ? selectedFrom : languages[0];
  const targets = languages.filter((language) => language !== from);
  const to = targets.includes(selectedTo) ? selectedTo : targets[0];

  const needsPairs = overview?.alignedCount === 0;
  const pairs = useDataText(languagesState.pairs, `${languages.join("\t")}\n`);
  const defaultInterval = needsPairs || (overview?.alignedCount ?? 0) < 10 ? 2 : 5;
  const [every = defaultInterval, setEvery] = useStateField(languagesState.every);
  const canTest = overview && (!needsPairs || pairs.isEdited);
  const plan = canTest
    ? { ...site, every, pairs: needsPairs ? pairs.value : undefined }
    : undefined;
  const test = useTestSpaces(plan);
  const exampleRequest = needsPairs ? site : undefined;
  const exampleAccuracy = useQuery("languages", "getExampleAccuracy", exampleRequest, {
    dependsOn: "model",
  });

  const [offset, setOffset] = usePageOffset([space.id, space.querySettings, plan, from, to]);
  const { builtCount } = test;
  const request = plan && builtCount > 0 ? { plan, from, to, builtCount } : undefined;
  const latest = useQuery(
    "languages",
    "getHeldOutScores",
    request && { ...request, offset, count: MISS_PAGE_SIZE },
  );
  // The previous scores remain visible while the spaces of a new plan are built.
  const [previous, setPrevious] = useState(latest);
  if (latest && latest !== previous) setPrevious(latest);
  if (!overview) return {};
  const isUnavailable = !plan || (builtCount === 0 && (test.isDone || test.isCancelled));
  const scores = isUnavailable ? undefined : (latest ?? previous);

  return {
    summary: scores ? (
      <HeldOutSummary scores={scores} needsPairs={needsPairs} />
    ) : plan ? (
      describeTestStatus(test)
    ) : (
      exampleAccuracy && describeMissingPairs(exampleAccuracy)
    ),
    mathematics: scores?.byMethod.aligned && <HeldOutMathematics scores={scores} />,
    children: (
      <>
        <div className="row">
          <Select label="Query language" value={from} onChange={setFrom} choices={languages} />
          <Select label="Target language" value={to} onChange={setTo} choices={targets} />
          <Select
            label="Hold out"
            value={`${every}`}
            onChange={(value) => setEvery(Number(value) as typeof every)}
            choices={intervalLabels}
          />
          {plan && <TestProgressBar {...test} />}
        </div>
        {needsPairs && (
          <DataField
            label="Translations to test with"
            // Hides the reset button, because this field has no example value.
            data={{ ...pairs, isEdited: false }}
            rows={5}
            hint="A column for each language, named in the first row."
          >
            <button className="button small" onClick={() => openLanguagesExample()}>
              Open the example
            </button>
          </DataField>
        )}
        {scores?.byMethod.aligned && (
          <>
            <p className="muted">
              {scores.pairCount === MAX_HELD_OUT &&
                `At most ${formatCount(MAX_HELD_OUT)} texts are held out. `}
              The test builds its own spaces from the {pluralize(scores.trainingCount, "text")} that
              are not held out, with {overview.isFallback ? "the example’s" : "this corpus’s"}{" "}
              settings and k = {scores.k}
              {!overview.isFallback && scores.k < space.k && ", their maximum number of dimensions"}
              .
            </p>
            <div className="columns">
              <TopOneAccuracyFigure scores={scores} />
              <TopNAccuracyFigure scores={scores} />
            </div>
            {targets.length > 1 && (
              <ByLanguageFigure request={plan && latest && { plan, from, targets, builtCount }} />
            )}
            <MissList
              scores={scores}
              offset={offset}
              onPage={setOffset}
              getTable={request && (() => runQuery(space, "languages", "getScoreTable", request))}
            />
          </>
        )}
      </>
    ),
  };
}

interface TestStatus extends TestProgress {
  isDone: boolean;
  inputError?: string;
  isCancelled: boolean;
  toggleCancelled: () => void;
}

/** Builds the spaces of `plan`. Cancelling retains the progress, so that finished scores remain. */
function useTestSpaces(plan: TestPlan | undefined): TestStatus {
  const key = JSON.stringify([useSpace().id, plan]);
  const [cancellation, setCancellation] = useState<{ key: string; progress: TestProgress }>();
  const isCancelled = cancellation?.key === key;
  const { latest, isCurrent, isDone, inputError } = useStreamingQuery(
    "languages",
    "buildTestSpaces",
    isCancelled ? undefined : plan,
    { dependsOn: "model" },
  );
  const progress = (isCancelled ? cancellation.progress : isCurrent && latest) || { builtCount: 0 };
  const toggleCancelled = (): void => setCancellation(isCancelled ? undefined : { key, progress });
  return { ...progress, isDone, inputError, isCancelled, toggleCancelled };
}

function TestProgressBar(test: TestStatus): ReactElement | null {
  const { builtCount, fraction = 0, unalignedError, isDone, isCancelled } = test;
  if (unalignedError)
    return <span role="alert">There is no unaligned space. {unalignedError}</span>;
  if (isDone) return null;
  return (
    <span className="row muted">
      {!isCancelled && (
        <>
          Building the {builtCount === 0 ? "aligned" : "unaligned"} space
          <progress aria-label="Progress of the test" value={fraction} />
        </>
      )}
      <button className="button small" onClick={test.toggleCancelled}>
        {isCancelled ? "Resume the test" : "Cancel the test"}
      </button>
    </span>
  );
}

function describeMissingPairs(accuracy: Record<"aligned" | "unaligned", number>): string {
  return `This corpus has no translations to test with, so enter some below. On the Human Rights example, from English to German, ${formatPercent(accuracy.aligned)} of held-out texts find their translation when the rest are aligned, and ${formatPercent(accuracy.unaligned)} when they are not.`;
}

function describeTestStatus({ inputError, isCancelled }: TestStatus): string {
  if (inputError) return `The test cannot be run. ${inputError}`;
  return isCancelled ? "The test was cancelled." : "Building a space without the held-out texts…";
}

function HeldOutSummary(props: { scores: HeldOutScores; needsPairs: boolean }): ReactElement {
  const { scores, needsPairs } = props;
  const { from, to, pairCount, byMethod, pValues } = scores;
  const { aligned, unaligned, keywords } = byMethod;
  if (!aligned || !keywords) {
    return (
      <>
        Fewer than two of the held-out texts are in both {from} and {to}.
      </>
    );
  }
  const { chance: baselinePValue = 1 } = pValues;
  const describeDifference = (other: MethodScore, pValue = 1): string => {
    if (!isSignificant(pValue)) return `no significant difference, ${formatPValue(pValue)}`;
    return `${other.found < aligned.found ? "worse" : "better"}, ${formatPValue(pValue)}`;
  };
  return (
    <>
      {needsPairs && "With the other translations aligned, "}
      <strong>
        {formatCount(aligned.found)} of {formatCount(pairCount)}
      </strong>{" "}
      held-out {from} texts ({formatPercent(aligned.accuracy)}) rank their {to} translation first,
      and the random baseline is {formatPercent(aligned.chance)}
      {!isSignificant(baselinePValue) && (
        <>
          : <strong>no evidence that LSA exceeds it</strong> (binomial test,{" "}
          {formatPValue(baselinePValue)})
        </>
      )}
      . Keywords reach {formatPercent(keywords.accuracy)} (
      {describeDifference(keywords, pValues.keywords)}, McNemar’s test).
      {unaligned && (
        <>
          {" "}
          Unaligned, LSA reaches <strong>{formatPercent(unaligned.accuracy)}</strong> (
          {describeDifference(unaligned, pValues.unaligned)}).
        </>
      )}
    </>
  );
}

const MISS_PAGE_SIZE = 5;

interface MissListProps {
  scores: HeldOutScores;
  offset: number;
  onPage: (offset: number) => void;
  /** Undefined while `scores` is stale. */
  getTable?: () => Promise<Table>;
}

function MissList({ scores, offset, onPage, getTable }: MissListProps): ReactElement {
  const total = scores.pairCount - scores.byMethod.aligned!.found;
  return (
    <section className="card card-stack" aria-label="Misses">
      <div className="row languages-header">
        <h2>
          {total === 0 ? "No misses" : pluralize(total, "miss", "misses")}
          {total > 0 && (
            <span className="muted"> · grey words are not in the test space’s vocabulary</span>
          )}
        </h2>
        {getTable && <SaveCsvButton fileName="held-out-pairs.csv" getTable={getTable} />}
      </div>
      <ol>
        {scores.misses.map((miss) => (
          <MissItem key={miss.id} miss={miss} />
        ))}
      </ol>
      <Pager offset={offset} pageSize={MISS_PAGE_SIZE} total={total} onChange={onPage} />
    </section>
  );
}

function MissItem({ miss }: { miss: Miss }): ReactElement {
  const { id, isInCorpus, query, mate, rank, cosine, rival } = miss;
  const renderId = (documentId: string): ReactElement =>
    isInCorpus ? <LanguageChip kind="document" id={documentId} /> : <>{documentId}</>;
  return (
    <li className="languages-miss">
      <dl>
        <dt>Query {renderId(id)}</dt>
        <dd>
          <MarkedText marked={query} />
        </dd>
        <dt>
          Its translation
          <br />
          {rank && `rank ${formatCount(rank)}, `}
          {formatCosine(cosine)}
        </dt>
        <dd>
          <MarkedText marked={mate} />
        </dd>
        {rival && (
          <>
            <dt>
              Top-ranked other text
              <br />
              {renderId(rival.id)}, {formatCosine(rival.cosine)}
            </dt>
            <dd dir="auto">{rival.text}</dd>
          </>
        )}
      </dl>
    </li>
  );
}
