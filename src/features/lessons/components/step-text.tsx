import { useId, useState, type ReactElement } from "react";
import { examples } from "../../../examples/examples.ts";
import { useStore } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { getBuildKey } from "../../../runtime/build-config.ts";
import { getStepValues, renderProse } from "./prose.tsx";
import type { ActiveStep } from "./active-step.ts";

interface StepProps extends ActiveStep {
  onGuess: (choice: string) => void;
}

/** Waits until the step's space is built, so that no value of the previous step is shown. */
export function StepText(props: StepProps): ReactElement {
  const { workspace, scene } = props;
  const isActive = useStore(({ activeId }) => activeId === workspace.id);
  const isBuilt = useStore(
    ({ spaces }) =>
      isActive && getBuildKey(spaces[workspace.id].buildConfig) === getBuildKey(workspace),
  );
  const hasStopped = useStore(({ build }) => !build);
  const [wasBuilt, setWasBuilt] = useState(false);
  if (isBuilt && !wasBuilt) setWasBuilt(true);
  if (wasBuilt && isActive) return <MeasuredText {...props} />;
  const { title } = examples[scene.example];
  return (
    <p className="muted lesson-waiting">
      {hasStopped ? `This step needs ${title}, which is not built.` : `Building ${title}…`}
    </p>
  );
}

function MeasuredText(props: StepProps): ReactElement {
  const { step, isQuestionOpen, guesses, stepNumber, onGuess } = props;
  const questionId = useId();
  const measurements = useQuery("lessons", "computeMeasurements", step.measures ?? {});
  if (!measurements) return <p className="muted lesson-waiting">Computing the values…</p>;
  const values = getStepValues(measurements);
  if (!values) {
    return (
      <p className="lesson-missing">
        This step’s values cannot be computed. Either <var>k</var> is too small, or a term or
        document that it needs was removed. Reset the step to continue.
      </p>
    );
  }
  const { question, text, tryIt } = step;
  const choices = Object.keys(question?.choices ?? {});
  const answer = choices.find((choice) => question!.choices[choice](values));
  const guess = guesses[stepNumber];
  return (
    <div className="lesson-text">
      {(!question || isQuestionOpen) && <p>{renderProse(text, measurements)}</p>}
      {question && isQuestionOpen && (
        <div className="lesson-question" role="group" aria-labelledby={questionId}>
          <p id={questionId}>
            <span className="lesson-tag">Predict</span> {renderProse(question.text, measurements)}
          </p>
          <div className="lesson-choices">
            {choices.map((choice) => (
              <button key={choice} className="button" onClick={() => onGuess(choice)}>
                {choice}
              </button>
            ))}
          </div>
        </div>
      )}
      {question && !isQuestionOpen && (
        <>
          <div className="lesson-answer">
            <p className="muted">{renderProse(question.text, measurements)}</p>
            <p className="lesson-verdict">
              <strong>{answer}.</strong>{" "}
              {guess === answer ? "You were right." : guess && `You said “${guess}”.`}
            </p>
          </div>
          <p>{renderProse(question.explanation, measurements)}</p>
        </>
      )}
      {tryIt && !isQuestionOpen && (
        <p className="lesson-try">
          <span className="lesson-tag">Try it</span> {renderProse(tryIt, measurements)}
        </p>
      )}
    </div>
  );
}
