import type { ReactElement } from "react";
import type { SpaceOptions } from "../../../engine/settings.ts";
import { MAX_WORD_LENGTH } from "../../../engine/text/words.ts";
import type { WordStatus } from "../../../runtime/queries/vocabulary.ts";
import { getActiveWorkspace, useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace, type LiveSpace } from "../../../state/use-space.ts";
import { changeSettings } from "../../../state/workspaces.ts";
import { capitalize, formatCount, formatNumber, pluralize } from "../../../ui/format.ts";
import { TermChip, TermChips } from "../../../ui/text/chips.tsx";
import { formatTotal, type CountSource } from "./describe-counts.ts";

interface ExplanationProps {
  status: WordStatus;
  subject: string;
}

interface DropCause {
  /** Completes "It is not a term, because …". */
  explanation: string;
  /** The label of the button that applies `change`. */
  fixLabel?: string;
  change?: SpaceOptions;
}

/** Returns why a word is not a term, and the settings change that would make it one. */
function getDropCause(
  status: WordStatus,
  { settings, documents, minDocuments }: LiveSpace,
  source: CountSource,
): DropCause | undefined {
  const documentFraction = status.documents / documents;
  const language = capitalize(settings.stopWords);
  switch (status.reason) {
    case "stop word":
      if (!status.isOnStopList)
        return {
          explanation: "it is a stop word of your own",
          fixLabel: "Remove it from your list",
        };
      return {
        explanation: `it is a stop word, on the ${language} list`,
        fixLabel: `Keep ${language} stop words`,
        change: { stopWords: "none" },
      };
    case "number":
      return {
        explanation: "it is a number",
        fixLabel: "Keep numbers",
        change: { keepNumbers: true },
      };
    case "excluded":
      return { explanation: "it is excluded", fixLabel: "Restore it" };
    case "too rare":
      return {
        explanation: `it is in too few documents: ${formatCount(status.documents)}, where the minimum is ${formatCount(minDocuments)}`,
        fixLabel: `Keep words found in ${pluralize(status.documents, "document")}`,
        change: { minDocuments: status.documents },
      };
    case "too common": {
      const percent = Math.min(100, Math.floor(100 * documentFraction) + 1);
      return {
        explanation: `it is in too many documents: ${formatCount(status.documents)} of ${formatCount(documents)}, where the maximum is ${formatNumber(100 * settings.maxDocumentShare, 6)}%`,
        fixLabel: `Keep words found in up to ${percent}%`,
        change: { maxDocumentShare: percent / 100 },
      };
    }
    case "past the cap":
      return {
        explanation: `it is beyond the maximum vocabulary size of ${pluralize(settings.maxTerms ?? 0, "term")}`,
        fixLabel: "Remove the limit",
        change: { maxTerms: undefined },
      };
    case "too long":
      return {
        explanation: `it is longer than ${MAX_WORD_LENGTH} characters, the limit for a term`,
      };
    case "not in the corpus":
      if (status.caseVariants.length === 0) {
        const withoutTexts =
          "this project file holds only the words that were terms when it was saved";
        return {
          explanation: source === "without-texts" ? withoutTexts : "it is not in the corpus",
        };
      }
      return {
        explanation: `matching is case-sensitive, and the corpus has only “${status.caseVariants.join("”, “")}”`,
        fixLabel: "Ignore case",
        change: { keepCase: false },
      };
    case undefined:
      return undefined;
  }
}

/** Explains why a word is not a term, with a button that applies the fix. Null for a term. */
export function DroppedWordExplanation({ status, subject }: ExplanationProps): ReactElement | null {
  const cause = getDropCause(status, useSpace(), useCountSource());
  const excludedCount = useWorkspace(({ edits }) => edits.excluded.length);
  if (!cause) return null;
  const { explanation, fixLabel, change } = cause;

  const mayBeExcluded = status.reason === "not in the corpus" && !fixLabel && excludedCount > 0;
  function applyFix(): void {
    const { extraStopWords, excludedTerms } = getActiveWorkspace().settings;
    const isOtherEntry = (entry: string): boolean => !status.userListEntries.includes(entry);
    changeSettings({
      extraStopWords: extraStopWords.filter(isOtherEntry),
      excludedTerms: excludedTerms.filter(isOtherEntry),
      ...change,
    });
  }

  return (
    <>
      <span>
        {subject} is not a term, because {explanation}.
        {mayBeExcluded &&
          ` The search leaves out the ${pluralize(excludedCount, "excluded document")}.`}
      </span>
      {fixLabel && (
        <button className="button small" onClick={applyFix}>
          {fixLabel}
        </button>
      )}
    </>
  );
}

export function useCountSource(): CountSource {
  const { isMatrix } = useSpace();
  const lacksTexts = useWorkspace(({ source }) => source.kind === "files" && source.lacksTexts);
  return lacksTexts ? "without-texts" : isMatrix ? "matrix" : "texts";
}

/** Reports the vocabulary status of each word of `input`. */
export function WordLookupResults({ input }: { input: string }): ReactElement | null {
  const request = input.trim() === "" ? undefined : { text: input.trim() };
  const response = useQuery("vocabulary", "explainWords", request, { dependsOn: "model" });
  const { isMatrix } = useSpace();
  if (!response) return null;
  const { text, statuses, omittedCount } = response;
  const isUnchanged = statuses.length === 1 && statuses[0].word === text;
  return (
    <section
      className="card card-stack word-lookup"
      aria-label="Why it is missing"
      aria-live="polite"
    >
      {!isUnchanged && (
        <p className="muted">
          {isMatrix
            ? "A matrix’s labels are matched whole"
            : "A word is a run of letters and digits"}
          , so “{text}”{" "}
          {statuses.length === 0
            ? "contains none"
            : `is read as “${statuses.map(({ word }) => word).join("”, “")}”`}
          {omittedCount > 0 && ` and ${pluralize(omittedCount, "more word")}`}.
        </p>
      )}
      {statuses.map((status) => (
        <p key={status.word} className="row">
          {status.reason ? (
            <DroppedWordExplanation status={status} subject={`“${status.word}”`} />
          ) : (
            <TermDescription {...status} />
          )}
          {status.similarWords.length > 0 && (
            <span className="muted">Words with the same prefix:</span>
          )}
          <TermChips terms={status.similarWords} />
        </p>
      ))}
    </section>
  );
}

function TermDescription({ word, form, total, documents, weight }: WordStatus): ReactElement {
  return (
    <span>
      “{word}” is not missing: it counts as the term <TermChip term={form} />, {formatTotal(total)}{" "}
      {total === 1 ? "time" : "times"} in {pluralize(documents, "document")}.
      {weight === 0 &&
        " Its weight is zero, because it is spread over all the documents, so it has no vector."}
    </span>
  );
}
