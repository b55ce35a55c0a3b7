import { useEffect, useLayoutEffect, useRef, useState, type ReactElement } from "react";
import { formatLessonUrl, LESSONS_VIEW } from "../../../state/url.ts";
import { isEmbedded } from "../../../state/display.ts";
import { leaveLesson } from "../../../state/url-sync.ts";
import { useStore } from "../../../state/store.ts";
import { isSameProject, toProject } from "../../../state/workspace-factory.ts";
import { scrollIntoView } from "../../../ui/scroll-into-view.ts";
import { lessons } from "../course/course.ts";
import {
  getAdjacentStepUrl,
  handleStepKey,
  moveStep,
  openStep,
  resetStep,
  revealAnswer,
  useActiveStep,
  type ActiveStep,
} from "./active-step.ts";
import { StepText } from "./step-text.tsx";
import { useHighlight } from "./use-highlight.ts";
import "./lesson-panel.css";

/** Applies the scene of the step that the URL names, and shows the step's text. */
export default function LessonPanel(): ReactElement | null {
  const position = useStore((state) => state.lesson);
  useLayoutEffect(() => position && openStep(position), [position]);
  useLayoutEffect(() => () => useActiveStep.setState(undefined, true), []);
  useEffect(() => {
    addEventListener("keydown", handleStepKey);
    return () => removeEventListener("keydown", handleStepKey);
  }, []);
  const activeStep = useActiveStep();
  return activeStep ? <StepPanel {...activeStep} /> : null;
}

function StepPanel(activeStep: ActiveStep): ReactElement {
  const { lesson, step, stepNumber, isQuestionOpen, scene, revision } = activeStep;
  const isInView = useStore((state) => state.view === scene.view);
  const target = useHighlight(scene.highlights, revision);
  const heading = useRef<HTMLHeadingElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const nextButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // The focused element may have been removed with the previous step. An embedded page must not
    // take the focus from its host.
    if (document.activeElement === document.body && document.hasFocus()) heading.current?.focus();
    body.current?.scrollTo({ top: 0 });
  }, [revision]);

  function submitGuess(choice: string): void {
    nextButton.current?.focus();
    revealAnswer(choice);
  }

  const nextUrl = getAdjacentStepUrl(activeStep, 1);
  const lessonNumber = lessons.indexOf(lesson) + 1;
  const nextLessonLabel = nextUrl ? `Lesson ${lessonNumber + 1}` : "Finish";
  const nextLabel = stepNumber < lesson.steps.length ? "Next" : nextLessonLabel;
  return (
    <section
      className="lesson-panel"
      aria-label="Lesson"
      data-hides-view={isQuestionOpen && isInView}
    >
      <div className="lesson-header">
        <a href={`#/${LESSONS_VIEW}`} title="All lessons">
          Lesson {lessonNumber}: {lesson.title}
        </a>
        {!isEmbedded && (
          <button className="button small" aria-label="Leave the lesson" onClick={leaveLesson}>
            Leave
          </button>
        )}
      </div>
      <ol className="lesson-steps" aria-label="Steps">
        {lesson.steps.map(({ title }, index) => (
          <li key={title} data-is-reached={index < stepNumber}>
            <a
              href={formatLessonUrl({ id: lesson.id, step: index + 1 })}
              aria-label={`Step ${index + 1}: ${title}`}
              aria-current={index + 1 === stepNumber ? "step" : undefined}
              title={title}
            />
          </li>
        ))}
      </ol>
      <div ref={body} className="lesson-body">
        <div aria-live="polite">
          <h2 ref={heading} tabIndex={-1}>
            {step.title}
          </h2>
          <StepText key={revision} {...activeStep} onGuess={submitGuess} />
        </div>
        <StepToolbar key={revision} {...activeStep} target={target} />
      </div>
      <div className="lesson-navigation">
        <button
          className="button"
          aria-keyshortcuts="ArrowLeft PageUp"
          disabled={!getAdjacentStepUrl(activeStep, -1)}
          onClick={() => moveStep(-1)}
        >
          <span aria-hidden>← </span>Previous
        </button>
        <span className="muted number">
          {stepNumber} of {lesson.steps.length}
        </span>
        <button
          ref={nextButton}
          className={isQuestionOpen ? "button" : "button primary"}
          aria-keyshortcuts="ArrowRight PageDown"
          onClick={() =>
            isQuestionOpen || nextUrl ? moveStep(1) : location.assign(`#/${LESSONS_VIEW}`)
          }
        >
          {isQuestionOpen ? "Reveal" : nextLabel}
          <span aria-hidden> →</span>
        </button>
      </div>
    </section>
  );
}

function StepToolbar(props: ActiveStep & { target?: HTMLElement }): ReactElement {
  const { lesson, stepNumber, scene, workspace, target } = props;
  const isChanged = useStore(({ view, workspaces, activeId, build }) => {
    // After a failed or cancelled build, a reset retries it.
    if (!activeId && !build) return true;
    const current = workspaces[workspace.id] ?? workspace;
    return view !== scene.view || !isSameProject(toProject(current), toProject(workspace));
  });
  const [copyLabel, setCopyLabel] = useState("Copy link");
  async function copyLink(): Promise<void> {
    const link = new URL(formatLessonUrl({ id: lesson.id, step: stepNumber }), location.href).href;
    await navigator.clipboard.writeText(link);
    setCopyLabel("Copied");
  }
  return (
    <div className="row lesson-toolbar">
      {target && (
        <button
          className="button small quiet"
          aria-label={`Show me: ${target.ariaLabel}`}
          onClick={() => focusTarget(target)}
        >
          Show me
        </button>
      )}
      <button
        className="button small quiet"
        aria-live="polite"
        onClick={() => void copyLink().catch(() => setCopyLabel("Copy the page’s URL instead"))}
      >
        {copyLabel}
      </button>
      {isChanged && (
        <button className="button small" onClick={resetStep}>
          Reset the step
        </button>
      )}
    </div>
  );
}

/** Scrolls to `target` and focuses it, for keyboard and screen reader users. */
function focusTarget(target: HTMLElement): void {
  if (target.tabIndex < 0) target.tabIndex = -1;
  scrollIntoView(target);
  target.focus({ preventScroll: true });
}
