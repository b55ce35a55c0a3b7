import { sum } from "d3";
import type { ReactElement } from "react";
import { formatLessonUrl } from "../../../state/url.ts";
import { pluralize } from "../../../ui/format.ts";
import { View } from "../../../ui/view.tsx";
import { advancedLessons, coreLessons, lessons } from "../course/course.ts";
import type { Lesson } from "../course/lesson.ts";
import "./lessons.css";

export default function LessonsView(): ReactElement {
  return (
    <View
      summary={
        <>
          The first {pluralize(coreLessons.length, "lesson")} explain LSA in about{" "}
          <strong>{sum(coreLessons, ({ minutes }) => minutes)} minutes</strong>. They run in the
          real views, on copies of the examples, so your own work is not changed.
        </>
      }
    >
      <LessonList title="How LSA works" entries={coreLessons} />
      <LessonList title="Limitations and extensions" entries={advancedLessons} />
      <p className="muted">
        In a lesson, the ← and → keys or a presenter’s remote control move between the steps.
      </p>
    </View>
  );
}

function LessonList({ title, entries }: { title: string; entries: Lesson[] }): ReactElement {
  return (
    <section className="lesson-list">
      <h2>{title}</h2>
      <ol start={lessons.indexOf(entries[0]) + 1}>
        {entries.map((lesson) => (
          <LessonCard key={lesson.id} lesson={lesson} />
        ))}
      </ol>
    </section>
  );
}

function LessonCard({ lesson }: { lesson: Lesson }): ReactElement {
  const { id, title, summary, minutes, steps } = lesson;
  return (
    <li className="card">
      <span className="lesson-number number" aria-hidden>
        {lessons.indexOf(lesson) + 1}
      </span>
      <h3>
        <a href={formatLessonUrl({ id, step: 1 })}>{title}</a>
      </h3>
      <p>{summary}</p>
      <details>
        <summary>
          {pluralize(steps.length, "step")} · {pluralize(minutes, "minute")}
        </summary>
        <ol>
          {steps.map((step, index) => (
            <li key={step.title}>
              <a href={formatLessonUrl({ id, step: index + 1 })}>{step.title}</a>
            </li>
          ))}
        </ol>
      </details>
    </li>
  );
}
