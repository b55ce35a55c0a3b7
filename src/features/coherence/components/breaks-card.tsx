import { groups } from "d3";
import { Fragment, useEffect, useRef, type ReactElement } from "react";
import { Card } from "../../../ui/card.tsx";
import { formatFixed } from "../../../ui/format.ts";
import { DocumentChip } from "../../../ui/text/chips.tsx";
import { getSelectedTransition, type TransitionProps } from "./transitions.ts";

interface BreaksCardProps extends TransitionProps {
  /** The document id of each paragraph, or a single id for all of them. */
  documents: string[];
}

/** The page's text, with its off-topic paragraphs and topic shifts marked. */
export function BreaksCard({ result, page, onSelect, documents }: BreaksCardProps): ReactElement {
  const { from, to } = getSelectedTransition(page);
  const { topic, headings } = result;
  const offTopicUnits = new Set(
    page.units.flatMap(({ paragraph, index }) => (topic.offTopic.includes(paragraph) ? index : [])),
  );
  // A break beside an off-topic paragraph is shown on that paragraph, not on its neighbor.
  const shiftsByUnit = new Map(
    page.transitions.flatMap((transition, index) =>
      transition.isWeak && !offTopicUnits.has(transition.from) && !offTopicUnits.has(transition.to)
        ? [[transition.to, { ...transition, index }] as const]
        : [],
    ),
  );
  /** A document that is a heading is no paragraph, so it offsets the index. */
  function getDocumentId(paragraph: number): string | undefined {
    const headingCount = headings.filter(
      ({ paragraphIndex }) => paragraphIndex <= paragraph,
    ).length;
    return documents.at(paragraph + (documents.length > 1 ? headingCount : 0));
  }
  const containerRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // `scrollIntoView` would also scroll the window.
    const top = containerRef.current!.querySelector<HTMLElement>(".selected")!.offsetTop;
    containerRef.current!.scrollTop = top - containerRef.current!.clientHeight / 3;
  }, [from]);
  return (
    <Card
      title="Breaks in the text"
      subtitle={page.units.some(({ hasVector }) => !hasVector) && "grey text has no vector"}
    >
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <div className="coherence-text" ref={containerRef} tabIndex={0}>
        {groups(page.units, ({ paragraph }) => paragraph).map(([paragraph, units]) => (
          <Fragment key={paragraph}>
            {headings
              .filter(({ paragraphIndex }) => paragraphIndex === paragraph)
              .map(({ text }, index) => (
                <p key={index} dir="auto" className="muted">
                  <strong>{text}</strong> (heading, not scored)
                </p>
              ))}
            <p
              dir="auto"
              className={topic.offTopic.includes(paragraph) ? "coherence-off-topic" : undefined}
            >
              <span className="muted number">
                ¶{paragraph + 1}
                {topic.fits[paragraph] !== undefined &&
                  ` · similarity ${formatFixed(topic.fits[paragraph])}`}
              </span>{" "}
              {topic.offTopic.includes(paragraph) && (
                <strong className="coherence-break">Off topic </strong>
              )}
              {getDocumentId(paragraph) !== undefined && (
                <DocumentChip id={getDocumentId(paragraph)!} />
              )}{" "}
              {units.map(({ index: unitIndex, text, hasVector }) => {
                const transition = shiftsByUnit.get(unitIndex);
                const isSelected = unitIndex === from || unitIndex === to;
                return (
                  <Fragment key={unitIndex}>
                    {transition && (
                      <button
                        className="coherence-marker"
                        aria-label={`Topic shift ${transition.from + 1}–${transition.to + 1}, cosine ${formatFixed(transition.cosine)}`}
                        onClick={() => onSelect(page.offset + transition.index)}
                      >
                        Topic shift
                      </button>
                    )}
                    <span className={isSelected ? "selected" : hasVector ? undefined : "muted"}>
                      {text}
                    </span>{" "}
                  </Fragment>
                );
              })}
            </p>
          </Fragment>
        ))}
      </div>
    </Card>
  );
}
