import { memo, useCallback, type ComponentProps, type ReactElement } from "react";
import { movingBody } from "../../../examples/tutoring.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { SegmentedControl, Slider } from "../../../ui/controls/fields.tsx";
import { ExampleSource, useExampleGroup } from "../../../ui/example-group.tsx";
import { formatFixed } from "../../../ui/format.ts";
import { getExpectationReplacement } from "../../../ui/text/expectation-edits.ts";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import { ExpectationList, TextLine } from "../../../ui/text/text-lines.tsx";
import { View } from "../../../ui/view.tsx";
import { MAX_EXPECTATIONS, contextState } from "../definition.ts";
import { ContextSummary, VerdictNote } from "./context-summary.tsx";
import { ExpectationCosinesFigure, DifferenceFigure, SweepFigure } from "./cosine-figures.tsx";
import { KeywordsCard } from "./keywords-card.tsx";
import { ContextMathematics } from "./mathematics.tsx";
import { SimulationSection } from "./simulation.tsx";
import "./context.css";

const emptyTexts = { expectations: ["", ""], answer: "" };
const exampleTexts = [...movingBody.expectations, movingBody.answer];

export default function ContextView(): ReactElement {
  const group = useExampleGroup({
    space: "general-english",
    fields: { input: { ...contextState.texts, empty: emptyTexts, example: movingBody } },
  });
  const [delta, setDelta] = useStateField(contextState.delta);
  const [cutOff = "step", setCutOff] = useStateField(contextState.cutOff);
  const [keepCase = true, setKeepCase] = useStateField(contextState.keepCase);
  const { value, edit, replace } = group.fields.input;
  const result = useQuery(
    "context",
    "getAdaptedContext",
    value && { ...value, delta, cutOff, keepCase },
  );
  const onDeltaChange = useCallback(
    (next: number) => setDelta(Number(next.toFixed(2))),
    [setDelta],
  );
  if (!value || !result) return <View />;

  const { expectations, answer } = value;
  function editExpectations(changed: string[]): void {
    const replacement =
      group.origin !== "user" && getExpectationReplacement(expectations, changed, exampleTexts);
    if (!replacement) return edit({ answer, expectations: changed });
    replace({
      expectations: replacement.expectations,
      answer: replacement.isUserText(answer) ? answer : "",
    });
  }
  const isComplete = answer.trim() !== "" && expectations.filter((text) => text.trim()).length >= 2;
  return (
    <View
      summary={
        isComplete ? (
          <ContextSummary {...result} />
        ) : (
          "Enter two or more expectations and a student’s answer, to see which one the answer matches."
        )
      }
      mathematics={<ContextMathematics {...result} />}
    >
      <section className="card text-lines context-texts" aria-label="Expectations and answer">
        <ExpectationList
          expectations={expectations}
          minCount={2}
          maxCount={MAX_EXPECTATIONS}
          noVectorReason={result.noVectorReasons.expectations}
          onChange={editExpectations}
          onRemove={(index) => edit({ answer, expectations: expectations.toSpliced(index, 1) })}
        />
        <TextLine
          head="Answer"
          label="The student’s answer"
          value={answer}
          noVectorReason={result.noVectorReasons.answer}
          onChange={(text) => edit({ expectations, answer: text })}
        />
        <IgnoredWords marked={result.marked} />
        {isComplete && <VerdictNote {...result} />}
        <ExampleSource group={group} prompt="Use words that this corpus contains.">
          It is from Hu et al.
        </ExampleSource>
      </section>
      {isComplete && (
        <>
          <div className="row context-controls">
            <Slider
              label="Threshold δ"
              min={0}
              max={Math.max(result.maxDelta, result.delta)}
              step={0.01}
              value={delta ?? result.delta}
              onChange={onDeltaChange}
            >
              {formatFixed(delta ?? result.delta)}
            </Slider>
            {delta !== undefined && (
              <button className="button small" onClick={() => setDelta(undefined)}>
                Reset δ
              </button>
            )}
            <SegmentedControl
              label="Cut-off"
              choices={{ step: "Step", smooth: "Smooth" }}
              value={cutOff}
              onChange={setCutOff}
            />
          </div>
          <ContextFigures {...{ result, onDeltaChange, keepCase }} onKeepCaseChange={setKeepCase} />
        </>
      )}
      <SimulationSection />
    </View>
  );
}

/** Memoized, so that a keystroke renders the figures once. */
const ContextFigures = memo(function ContextFigures(
  props: ComponentProps<typeof SweepFigure> & ComponentProps<typeof KeywordsCard>,
) {
  return (
    <>
      <div className="columns">
        <DifferenceFigure {...props} />
        <ExpectationCosinesFigure {...props} />
      </div>
      <div className="columns">
        <SweepFigure {...props} />
        <KeywordsCard {...props} />
      </div>
    </>
  );
});
