import type { ReactElement } from "react";
import { MAX_WORD_LENGTH } from "../../../engine/text/words.ts";
import { isEmbedded, useDisplay } from "../../../state/display.ts";
import { showReadOptions } from "../../../state/read-options.ts";
import type { Item } from "../../../state/schema.ts";
import { showDialog, useStore, useWorkspace } from "../../../state/store.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { restoreItems } from "../../../state/workspaces.ts";
import { BarList } from "../../../ui/charts/bar-list.tsx";
import { SegmentedControl, TextField } from "../../../ui/controls/fields.tsx";
import { DefinedTerm } from "../../../ui/definitions/defined-term.tsx";
import { Figure } from "../../../ui/figure/figure.tsx";
import { capitalize, formatCount, formatPercent, pluralize } from "../../../ui/format.ts";
import { Formula, toTexNumber } from "../../../ui/formula.tsx";
import { Pager, usePage } from "../../../ui/table/pager.tsx";
import { Chip } from "../../../ui/text/chips.tsx";
import { View } from "../../../ui/view.tsx";
import { corpusState } from "../definition.ts";
import type { CorpusOverview } from "../queries/index.ts";
import { describeCounts, formatTotal, listDroppedKinds } from "./describe-counts.ts";
import { countProblems, describeSource } from "./describe-import.ts";
import { DocumentList } from "./document-list.tsx";
import { useCountSource, WordLookupResults } from "./dropped-word-explanation.tsx";
import { VocabularyTable } from "./vocabulary-table.tsx";
import "./corpus.css";
import "./start-links.css";

export default function CorpusView(): ReactElement {
  const overview = useQuery("corpus", "getCorpusOverview", {}, { dependsOn: "model" });
  const isFirstScreen = useIsFirstScreen();
  const countSource = useCountSource();
  if (!overview) return <View />;
  const parts = describeCounts(overview, countSource).split("*");
  return (
    <View
      summary={parts.map((part, index) => (index % 2 ? <strong key={index}>{part}</strong> : part))}
      mathematics={<CorpusMathematics {...overview} />}
    >
      <ImportSummary />
      {isFirstScreen ? <StartLinks /> : <TokenCountsFigure {...overview} />}
      <CorpusContents zeroWeightCount={overview.zeroWeightCount} />
      {isFirstScreen && <TokenCountsFigure {...overview} />}
    </View>
  );
}

function TokenCountsFigure(overview: CorpusOverview): ReactElement {
  const categories = [
    { name: "retained as terms", words: overview.retainedWords, entries: overview.terms },
    ...listDroppedKinds(overview),
  ];
  const bars = categories.map(({ name, words, entries }, index) => ({
    label: capitalize(name),
    value: words,
    text: `${formatTotal(words)} (${formatPercent(words / overview.words)}), ${formatCount(entries)} different`,
    color: index === 0 ? "var(--term)" : "var(--line-strong)",
  }));
  return (
    <Figure
      title="Words retained and dropped"
      table={{
        columns: ["status", "words", "different words"],
        rows: categories.map(({ name, words, entries }) => [name, words, entries]),
      }}
    >
      {(width) => <BarList width={width} bars={bars} />}
    </Figure>
  );
}

function CorpusMathematics(overview: CorpusOverview): ReactElement {
  const { documents, terms, retainedWords, minDocuments } = overview;
  const [m, n, sum] = [terms, documents, retainedWords].map(formatTotal).map(toTexNumber);
  const { isMatrix } = useSpace();
  return (
    <>
      <p>
        {isMatrix
          ? "The matrix’s labels are taken as given. A label that passes"
          : `A word is a run of letters, marks and digits. A possessive “’s” and an elided article, as in “l’homme”, are removed. A word that has at most ${MAX_WORD_LENGTH} characters and passes`}{" "}
        the filters under Settings is a term; here it has to occur in at least{" "}
        {pluralize(minDocuments, "document")}.
      </p>
      <p>
        LSA represents a document as a bag of words: it uses how often each term occurs, and ignores
        word order.
      </p>
      <Formula
        tex={String.raw`F = (f_{ij})_{${m} \times ${n}}, \qquad f_{ij} = \text{the count of term } i \text{ in document } j, \qquad \sum f_{ij} = ${sum}`}
      />
    </>
  );
}

/** The document list or vocabulary table, with the excluded items and the word lookup. */
function CorpusContents({ zeroWeightCount }: { zeroWeightCount: number }): ReactElement {
  const [list = "documents", setList] = useStateField(corpusState.list);
  const [lookupText = "", setLookupText] = useStateField(corpusState.missing);
  return (
    <>
      <ExcludedList />
      <div className="row corpus-controls">
        <SegmentedControl
          label="List"
          hideLabel
          choices={{ documents: "Documents", vocabulary: "Vocabulary" }}
          value={list}
          onChange={setList}
        />
        <TextField label="Why is this word missing?" value={lookupText} onChange={setLookupText} />
      </div>
      <WordLookupResults input={lookupText} />
      {list === "documents" ? (
        <DocumentList zeroWeightCount={zeroWeightCount} />
      ) : (
        <VocabularyTable />
      )}
    </>
  );
}

/** Describes how the user's files were imported. Null for a bundled example. */
function ImportSummary(): ReactElement | null {
  const id = useWorkspace((workspace) => workspace.id);
  const { report } = useSpace();
  if (!report) return null;
  const problemCount = countProblems(report.problems);
  return (
    <p className="import-summary muted">
      {describeSource(report)}
      {problemCount > 0 && `; ${pluralize(problemCount, "problem")}`} ·{" "}
      <button onClick={() => showReadOptions(id)}>Change</button>
    </p>
  );
}

/** Whether this is the landing screen: the nine titles, outside lessons, presenting and embeds. */
function useIsFirstScreen(): boolean {
  const isPresenting = useDisplay((display) => display.isPresenting);
  const isDefaultCorpus = useStore(({ activeId, lesson }) => activeId === "nine-titles" && !lesson);
  return isDefaultCorpus && !isPresenting && !isEmbedded;
}

function StartLinks(): ReactElement {
  return (
    <section className="start-links" aria-label="Where to start">
      <p>
        From such counts alone, <DefinedTerm term="lsa">Latent Semantic Analysis</DefinedTerm>{" "}
        learns which words are related.
      </p>
      <a className="start-link primary" href="#/lessons">
        <strong>Take the lessons</strong>
        <small>From words to meaning</small>
      </a>
      <a className="start-link" href="#/length-effect?corpus=state-of-the-union">
        <strong>See the length effect</strong>
        <small>On State of the Union</small>
      </a>
      <button className="start-link" onClick={() => showDialog("own-text")}>
        <strong>Use your own text</strong>
        <small>It never leaves this machine</small>
      </button>
    </section>
  );
}

const PAGE_SIZE = 24;

/** Lists the excluded terms and documents. Null if there are none. */
function ExcludedList(): ReactElement | null {
  const terms = useWorkspace(({ settings }) => settings.excludedTerms);
  const documents = useWorkspace(({ edits }) => edits.excluded);

  const items = [
    ...terms.map((id): Item => ({ kind: "term", id })),
    ...documents.map((id): Item => ({ kind: "document", id })),
  ];
  const page = usePage(items, PAGE_SIZE);
  if (items.length === 0) return null;
  return (
    <section className="card card-stack excluded" aria-label="Excluded">
      <header className="row">
        <h2>Excluded</h2>
        <Pager {...page} />
        {items.length > 1 && (
          <button className="button small" onClick={() => restoreItems(items)}>
            Restore all
          </button>
        )}
      </header>
      <ul className="row">
        {page.items.map((item) => (
          <li key={`${item.kind} ${item.id}`}>
            <Chip item={item} />
            <button
              className="button small quiet"
              aria-label={`Restore ${item.id}`}
              onClick={() => restoreItems([item])}
            >
              Restore
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
