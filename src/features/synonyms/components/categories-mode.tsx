import type { ReactElement, ReactNode } from "react";
import { isSignificant } from "../../../engine/statistics/significance.ts";
import { exampleCategories } from "../../../examples/synonyms.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { DataField } from "../../../ui/controls/data-field.tsx";
import { NumberField } from "../../../ui/controls/fields.tsx";
import { ExampleSource } from "../../../ui/example-group.tsx";
import { formatCount, formatFixed, formatPValue, pluralize } from "../../../ui/format.ts";
import { SaveCsvButton } from "../../../ui/table/data-table.tsx";
import type { ViewProps } from "../../../ui/view.tsx";
import { MAX_GROUPS, synonymsState } from "../definition.ts";
import type { Categories } from "../queries/categories.ts";
import { CategoriesMathematics } from "./mathematics.tsx";
import { describeInputError, useLastValidQuery, useModeInput } from "./mode-input.ts";
import { SimilarityMatrixFigure } from "./similarity-matrix-figure.tsx";
import { formatWordList, WordChip } from "./words.tsx";

const MAX_VISIBLE_WORDS = 30;

export function useCategoriesMode(isActive: boolean): ViewProps {
  const example = useModeInput("categories", synonymsState.words, exampleCategories);
  const data = example.fields.text;
  const [groups, setGroups] = useStateField(synonymsState.groups);
  const text = isActive ? data.value : undefined;
  const [result, errorMessage] = useLastValidQuery(
    "getCategories",
    text === undefined ? undefined : { text, groups },
  );
  if (!isActive || !(result ?? errorMessage)) return {};

  const wordCount = result?.groups.flatMap((group) => group.words).length ?? 0;
  const gridWordCount = result?.grid.cosines.length ?? 0;
  return {
    summary: errorMessage ? (
      describeInputError("list", errorMessage, Boolean(result))
    ) : (
      <CategoriesSummary {...result!} wordCount={wordCount} />
    ),
    mathematics: result && <CategoriesMathematics result={result} />,
    children: (
      <>
        <ExampleSource group={example} prompt="Enter or open your list of words.">
          It was written for this project, so its categories and scores are model-labelled.
        </ExampleSource>
        <div className="card synonyms-words">
          <DataField
            label="Words"
            data={data}
            errorMessage={errorMessage}
            rows={6}
            hint="A list of words. In lines such as “fruit: apple, pear”, the categories only set the number of groups and evaluate them."
          >
            <NumberField
              label="Groups"
              min={1}
              max={MAX_GROUPS}
              placeholder="auto"
              value={groups}
              onChange={setGroups}
            />
          </DataField>
        </div>
        <div className="synonyms-categories">
          {result && wordCount + result.leftOut.length > 0 && <GroupList result={result} />}
          {result && gridWordCount > 1 && (
            <SimilarityMatrixFigure
              title="Word similarity matrix"
              subtitle={
                gridWordCount < wordCount
                  ? `the most central words of each group, ${gridWordCount} of ${formatCount(wordCount)}`
                  : "each outline is a group"
              }
              grid={result.grid}
            />
          )}
        </div>
      </>
    ),
  };
}

function CategoriesSummary(props: Categories & { wordCount: number }): ReactNode {
  const { groups, within, between, agreement, leftOut, wordCount } = props;
  if (wordCount === 0) {
    return leftOut.length > 0
      ? "No listed word has a vector in this space."
      : "There is no word yet.";
  }
  return (
    <>
      k-means splits {pluralize(wordCount, "word")} into{" "}
      <strong>{pluralize(groups.length, "group")}</strong>
      {within !== undefined &&
        between !== undefined &&
        `, with a mean cosine of ${formatFixed(within)} within them and ${formatFixed(between)} between`}
      .{" "}
      {agreement ? (
        <>
          <strong>
            {formatCount(agreement.placed)} of {formatCount(agreement.wordCount)}
          </strong>{" "}
          are in a group whose most frequent category is their own. The agreement is{" "}
          {!isSignificant(agreement.pValue) && "not "}significant (
          {agreement.adjustedRand !== undefined &&
            `adjusted Rand index ${formatFixed(agreement.adjustedRand)}, `}
          permutation test, {formatPValue(agreement.pValue)}).
        </>
      ) : (
        groups.length > 1 && "It also splits unrelated words, so add categories to test the groups."
      )}
    </>
  );
}

function GroupList({ result: { groups, leftOut } }: { result: Categories }): ReactElement {
  const rows = [
    ...groups.flatMap(({ leading, words }, index) =>
      words.map(({ text, category }) => [text, category, index + 1, leading]),
    ),
    ...leftOut.map(({ word, category }) => [word, category]),
  ];
  const columns = ["word", "category", "group", "the group’s leading category"];
  return (
    <section className="card card-stack synonyms-stack" aria-label="The groups">
      <div className="row synonyms-header">
        <h2>The groups</h2>
        <SaveCsvButton fileName="word-groups.csv" getTable={() => ({ columns, rows })} />
      </div>
      <ol className="synonyms-groups">
        {groups.map(({ leading, words }, index) => (
          <li key={index}>
            <strong>{leading ?? `Group ${index + 1}`}</strong>
            {words.slice(0, MAX_VISIBLE_WORDS).map((word, wordIndex) => (
              <span key={wordIndex}>
                <WordChip word={word} />
                {leading && word.category && word.category !== leading && (
                  <small className="synonyms-incorrect"> ({word.category})</small>
                )}
              </span>
            ))}
            {words.length > MAX_VISIBLE_WORDS && (
              <span className="muted">
                and {formatCount(words.length - MAX_VISIBLE_WORDS)} more
              </span>
            )}
          </li>
        ))}
      </ol>
      {leftOut.length > 0 && (
        <p className="synonyms-caption muted">
          Unknown, or without a vector at this k: {formatWordList(leftOut.map(({ word }) => word))}.
        </p>
      )}
    </section>
  );
}
