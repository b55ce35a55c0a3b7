import type { ReactElement } from "react";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl } from "../../../ui/controls/fields.tsx";
import { MissingDocumentsNote } from "../../../ui/text/missing-documents-note.tsx";
import { View } from "../../../ui/view.tsx";
import { compareState } from "../definition.ts";
import { BaselineFigure } from "./baseline-figure.tsx";
import { ExplanationFigures } from "./explanation-figures.tsx";
import { GridFigure } from "./grid-figure.tsx";
import { CompareMathematics } from "./mathematics.tsx";
import { MeasuresFigure } from "./measures-figure.tsx";
import { PAGE_SIZE, ScoresFigure } from "./scores-figure.tsx";
import { ListSummary, PairSummary } from "./summaries.tsx";
import { SelectedPairTexts, TextInputs } from "./text-inputs.tsx";
import { TheoremCard } from "./theorem-card.tsx";
import { modeLabels, useCompareInputs, type CompareInputs } from "./use-compare-inputs.ts";
import "./compare.css";

export default function CompareView(): ReactElement {
  const inputs = useCompareInputs();
  // The key resets the queries, so that one mode's results are never rendered with another's
  // inputs.
  return inputs ? <Comparisons key={inputs.mode} inputs={inputs} /> : <View />;
}

function Comparisons({ inputs }: { inputs: CompareInputs }): ReactElement {
  const { mode, fields, list, wordLists, isSelectedPair } = inputs;
  const pairing = mode === "two" ? "many" : mode;
  const [offset = 0, setOffset] = useStateField(compareState[`${pairing}-first`]);
  const [order = "best", setOrder] = useStateField(compareState.order);
  const [storedPair, selectPair] = useStateField(compareState[`${pairing}-picked`]);
  const page = useQuery(
    "compare",
    "getListPage",
    list && { list, offset, count: PAGE_SIZE, order },
  );

  const bestPair = page?.best && [page.best.a.index, page.best.b.index];
  const selectedPair = [storedPair, bestPair].find((candidate) =>
    candidate?.every((index) => index < (list?.texts.length ?? 0)),
  );
  const pair =
    mode === "two"
      ? [fields.a.value, fields.b.value]
      : selectedPair?.map((index) => list!.texts[index]);
  const details = useQuery(
    "compare",
    "getPairDetails",
    pair && { pair, lists: wordLists, isSelectedPair },
  );
  const listSummary = inputs.isTooLong
    ? "The list is too long to compare."
    : page && <ListSummary {...page} />;
  const summary = mode === "two" ? details && <PairSummary {...details} /> : listSummary;

  return (
    <View summary={summary} mathematics={details && <CompareMathematics details={details} />}>
      <SegmentedControl
        label="What to compare"
        hideLabel
        choices={modeLabels}
        value={mode}
        onChange={inputs.setMode}
      />
      <TextInputs inputs={inputs} details={details} />
      {page && <MissingDocumentsNote ids={page.missingIds} />}
      {list?.pairing === "all" && list.texts.length > 1 && (
        <GridFigure list={list} selectedPair={selectedPair} onSelect={selectPair} />
      )}
      {list && page && page.total > 0 && (
        <ScoresFigure
          {...{ list, page, order, selectedPair }}
          onSelect={selectPair}
          onOffsetChange={setOffset}
          onOrderChange={setOrder}
        />
      )}
      {details && mode !== "two" && <SelectedPairTexts details={details} />}
      {details && (
        <div className="columns">
          <MeasuresFigure measures={details.measures} inputs={inputs} />
          <BaselineFigure details={details} />
        </div>
      )}
      {details?.explanation && (
        <ExplanationFigures explanation={details.explanation} k={details.k} />
      )}
      {pair && <TheoremCard pair={pair} />}
    </View>
  );
}
