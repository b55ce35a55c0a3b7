import { useId, type ReactElement } from "react";
import { pumpkin, pumpkinQuestion } from "../../../examples/tutoring.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { ExampleSource, useExampleGroup } from "../../../ui/example-group.tsx";
import { formatFixed } from "../../../ui/format.ts";
import { getExpectationReplacement } from "../../../ui/text/expectation-edits.ts";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import { ExpectationList, getLetter } from "../../../ui/text/text-lines.tsx";
import { View } from "../../../ui/view.tsx";
import { MAX_EXPECTATIONS } from "../../context/definition.ts";
import { dialogueState } from "../definition.ts";
import type { DialogueResult } from "../queries/index.ts";
import { DialogueChat } from "./chat.tsx";
import { CoverageFigure, CoverageTable } from "./coverage-figure.tsx";
import { DialogueSummary, findLargestIncrease } from "./dialogue-summary.tsx";
import { DialogueMathematics } from "./mathematics.tsx";
import { TurnPartsFigure } from "./parts-figure.tsx";
import "./dialogue.css";

const emptyTexts = { expectations: [""], turns: [] as string[] };
const exampleTexts = [...pumpkin.expectations, ...pumpkin.turns];

export default function DialogueView(): ReactElement {
  const group = useExampleGroup({
    space: "general-english",
    fields: { input: { ...dialogueState.texts, empty: emptyTexts, example: pumpkin } },
  });
  const [requestedExpectation = 0, setExpectationIndex] = useStateField(dialogueState.expectation);
  const [requestedTurn, setSelectedTurn] = useStateField(dialogueState.turn);
  const { value, edit, replace } = group.fields.input;
  const expectationIndex = Math.min(requestedExpectation, (value?.expectations.length ?? 1) - 1);
  const dialogue = useQuery("dialogue", "analyzeDialogue", value && { ...value, expectationIndex });
  useQuery("dialogue", "prefetchBaselines", dialogue && {});
  if (!value || !dialogue) return <View />;

  const { expectations, turns } = value;
  const selectedTurn = Math.min(
    requestedTurn ?? findLargestIncrease(dialogue.steps),
    dialogue.turns.length - 1,
  );
  const turnProps = { dialogue, selectedTurn, onSelect: setSelectedTurn };
  const isPumpkin = expectations[0] === pumpkin.expectations[0];
  function editExpectations(changed: string[]): void {
    const replacement =
      group.origin !== "user" && getExpectationReplacement(expectations, changed, exampleTexts);
    if (!replacement) return edit({ turns, expectations: changed });
    replace({
      expectations: replacement.expectations,
      turns: turns.filter(replacement.isUserText),
    });
  }
  const hasExpectation = expectations.some((text) => text.trim() !== "");
  return (
    <View
      summary={
        hasExpectation ? (
          <DialogueSummary {...dialogue} />
        ) : (
          "Enter what the tutor expects, then the student’s turns, to see how much of it they cover."
        )
      }
      mathematics={<DialogueMathematics {...turnProps} />}
    >
      <div className="columns dialogue">
        <section className="card text-lines" aria-label="The dialogue">
          {isPumpkin && <p className="muted">{pumpkinQuestion}</p>}
          <h2>What the tutor expects</h2>
          <ExpectationCoverageList
            expectations={expectations}
            results={dialogue.expectations}
            expectationIndex={expectationIndex}
            onSelect={setExpectationIndex}
            onChange={editExpectations}
          />
          <h2>What the student says</h2>
          <DialogueChat
            {...turnProps}
            turns={turns}
            onChange={(changed) => edit({ expectations, turns: changed })}
          />
          <IgnoredWords marked={dialogue.marked} />
          <ExampleSource group={group} prompt="Use words that this corpus contains.">
            It is from Hu et al.
          </ExampleSource>
        </section>
        {dialogue.steps.length > 0 && (
          <div className="dialogue-figures">
            <CoverageFigure {...turnProps} />
            <TurnPartsFigure {...turnProps} />
          </div>
        )}
      </div>
      {dialogue.steps.length > 0 && <CoverageTable {...turnProps} />}
    </View>
  );
}

interface ExpectationCoverageListProps {
  expectations: string[];
  results: DialogueResult["expectations"];
  expectationIndex: number;
  onSelect: (index: number) => void;
  onChange: (expectations: string[]) => void;
}

/** The expectation inputs with their coverage. A radio button selects the plotted one. */
function ExpectationCoverageList(props: ExpectationCoverageListProps): ReactElement {
  const { expectations, results, expectationIndex, onSelect, onChange } = props;
  const radioName = useId();
  const renderRadio = (index: number): ReactElement => (
    <label className="button line-button">
      <input
        className="overlay-input"
        type="radio"
        name={radioName}
        aria-label={`Show expectation ${getLetter(index)}`}
        checked={index === expectationIndex}
        onChange={() => onSelect(index)}
      />
      {getLetter(index)}
    </label>
  );
  const renderMeter = (index: number): ReactElement => {
    const coverage = results[index]?.coverage;
    return (
      <span className="coverage-meter number">
        {coverage !== undefined && (
          <>
            {formatFixed(coverage)}
            <meter aria-label={`Coverage of ${getLetter(index)}`} value={coverage} />
          </>
        )}
      </span>
    );
  };
  const hasSeveralExpectations = expectations.length > 1;
  return (
    <div className={hasSeveralExpectations ? "several-expectations" : undefined}>
      <ExpectationList
        expectations={expectations}
        minCount={1}
        maxCount={MAX_EXPECTATIONS}
        noVectorReason={results.map(({ noVectorReason }) => noVectorReason)}
        renderHead={hasSeveralExpectations ? renderRadio : undefined}
        renderTail={renderMeter}
        onChange={onChange}
        onRemove={(index) => {
          onChange(expectations.toSpliced(index, 1));
          if (index < expectationIndex) onSelect(expectationIndex - 1);
        }}
      />
    </div>
  );
}
