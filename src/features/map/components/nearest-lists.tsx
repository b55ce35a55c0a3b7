import { memo, type ReactElement, type ReactNode } from "react";
import { formatCosine, pluralize } from "../../../ui/format.ts";
import { DocumentChip, TermChip } from "../../../ui/text/chips.tsx";
import { describeMissingDocument, noVectorReasons } from "../../../ui/wording.ts";
import type { NearestItems } from "../queries/index.ts";

export const NearestDocuments = memo(function NearestDocuments(nearest: NearestItems) {
  const { query, documents, k, noVectorReason, missingId } = nearest;
  return (
    <NearestCard title="Nearest documents" k={k}>
      {missingId !== undefined && <p>{describeMissingDocument(missingId)}</p>}
      {noVectorReason && missingId === undefined && (
        <p>
          {query.trim()
            ? `No cosine: ${noVectorReasons[noVectorReason]}.`
            : "Type a text to list its nearest documents."}
        </p>
      )}
      <ol>
        {documents.map(({ id, cosine, excerpt }) => (
          <li key={id}>
            <span className="passage">
              <DocumentChip id={id} /> <bdi>{excerpt}</bdi>
            </span>
            <span className="number">{formatCosine(cosine, 4)}</span>
          </li>
        ))}
      </ol>
    </NearestCard>
  );
});

export const NearestTerms = memo(function NearestTerms({ terms, k }: NearestItems) {
  if (terms.length === 0) return null;
  return (
    <NearestCard title="Nearest terms" k={k}>
      <ol className="map-terms">
        {terms.map(({ term, cosine }) => (
          <li key={term}>
            <TermChip term={term} />
            <span className="number">{formatCosine(cosine, 4)}</span>
          </li>
        ))}
      </ol>
    </NearestCard>
  );
});

function NearestCard(props: { title: string; k: number; children: ReactNode }): ReactElement {
  const { title, k, children } = props;
  return (
    <section className="card map-nearest" aria-label={title}>
      <h2>{title}</h2>
      <p className="muted">By cosine in {pluralize(k, "dimension")}</p>
      {children}
    </section>
  );
}
