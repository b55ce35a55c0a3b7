import { useState, type ReactElement } from "react";
import * as v from "valibot";
import { exampleCollection } from "../../../examples/search.ts";
import { runQuery } from "../../../runtime/client.ts";
import { getErrorMessage } from "../../../state/notifications.ts";
import { useSpace } from "../../../state/use-space.ts";
import { Select } from "../../../ui/controls/fields.tsx";
import { OpenButton } from "../../../ui/controls/open-button.tsx";
import {
  defineTextField,
  ExampleSource,
  useExampleGroup,
  withMode,
  type ExampleGroup,
} from "../../../ui/example-group.tsx";
import { formatCount, pluralize } from "../../../ui/format.ts";
import { MissingDocumentsNote } from "../../../ui/text/missing-documents-note.tsx";
import { Notice } from "../../../ui/view.tsx";
import { searchState } from "../definition.ts";
import type { Evaluation, TestCollection } from "../queries/evaluation.ts";

const MAX_LISTED_IDS = 5;

interface CollectionInputs {
  queries: v.InferOutput<typeof searchState.queries.schema>;
  judgements: v.InferOutput<typeof searchState.judgements.schema>;
  field: string;
}

const inputFields = {
  queries: {
    ...searchState.queries,
    empty: null,
    example: { name: "Example", queries: exampleCollection.queries },
  },
  judgements: {
    ...searchState.judgements,
    empty: null,
    example: { name: "Example", judgements: exampleCollection.judgements },
  },
  field: defineTextField(searchState.field, ""),
} as const;

function useCollectionInputs(): ExampleGroup<CollectionInputs> {
  return useExampleGroup<CollectionInputs>({ space: "nine-titles", fields: inputFields });
}

/** Returns the queries and judgements if both are loaded, or else the selected metadata field. */
export function useCollection(): TestCollection {
  const { queries, judgements, field } = useCollectionInputs().fields;
  return queries.value && judgements.value
    ? { queries: queries.value.queries, judgements: judgements.value.judgements }
    : { field: field.value };
}

export function CollectionCard({ evaluation }: { evaluation: Evaluation }): ReactElement {
  const space = useSpace();
  const group = useCollectionInputs();
  const { value: queryFile, replace: setQueryFile } = group.fields.queries;
  const { value: judgementFile, replace: setJudgementFile } = group.fields.judgements;
  const [errorMessage, setErrorMessage] = useState<string>();
  const { origin, field, fields } = evaluation;

  async function openFile(kind: "queries" | "judgements", file: File): Promise<void> {
    try {
      const parsed = await runQuery(space, "search", "readCollectionFile", { kind, file });
      if ("queries" in parsed) setQueryFile({ name: file.name, ...parsed });
      else setJudgementFile({ name: file.name, ...parsed });
      setErrorMessage(undefined);
    } catch (error) {
      setErrorMessage(`“${file.name}” cannot be read as ${kind}. ${getErrorMessage(error)}`);
    }
  }

  const pairCount =
    judgementFile?.judgements.reduce((sum, { relevant }) => sum + relevant.length, 0) ?? 0;
  return (
    <>
      <ExampleSource
        group={withMode(group, searchState.mode, "evaluate")}
        prompt="Open your queries and judgements."
      >
        The first query is Deerwester et al.’s; the second is model-labelled.
      </ExampleSource>
      <section className="card search-stack" aria-label="Queries and judgements">
        <div className="row">
          <OpenButton label="Open queries" onOpen={([file]) => void openFile("queries", file)} />
          <span className="muted search-legend">
            {queryFile
              ? `${queryFile.name}: ${pluralize(queryFile.queries.length, "query", "queries")}`
              : "id and text"}
          </span>
          <OpenButton
            label="Open judgements"
            onOpen={([file]) => void openFile("judgements", file)}
          />
          <span className="muted search-legend">
            {judgementFile
              ? `${judgementFile.name}: ${pluralize(pairCount, "relevant pair")}`
              : "query id and document id, or TREC’s four columns"}
          </span>
        </div>
        {origin !== "files" && fields.length > 0 && (
          <div className="row muted">
            Or use documents as queries. Relevant documents have the same value of
            <Select
              label="Field"
              hideLabel
              choices={[["", "No field"], ...fields]}
              value={field ?? ""}
              onChange={group.fields.field.replace}
            />
          </div>
        )}
        {errorMessage && <p role="alert">{errorMessage}</p>}
      </section>
      <MissingDocumentsNote ids={evaluation.unmatched.missingIds} />
      <UnmatchedNote {...evaluation} />
    </>
  );
}

function UnmatchedNote({ unmatched, queries }: Evaluation): ReactElement | null {
  const lines = Object.entries({
    "Ignored documents, which are judged but not in the corpus": unmatched.documents,
    "Ignored queries, which are judged but not in the query file": unmatched.queries,
    "Ignored queries, which have no relevant document in the corpus": unmatched.unjudged,
    "Queries without a vector, for which LSA ties all documents": queries
      .filter(({ hasVector }) => !hasVector)
      .map(({ id }) => id),
  }).filter(([, ids]) => ids.length > 0);
  if (lines.length === 0) return null;
  return (
    <Notice>
      <ul>
        {lines.map(([description, ids]) => (
          <li key={description}>
            {description}: {formatIds(ids)}.
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function formatIds(ids: string[]): string {
  const listed = ids.slice(0, MAX_LISTED_IDS).map((id) => `“${id}”`);
  const hiddenCount = ids.length - listed.length;
  return listed.join(", ") + (hiddenCount > 0 ? ` and ${formatCount(hiddenCount)} more` : "");
}
