import type { ReactElement } from "react";
import { useQuery } from "../../../state/use-query.ts";
import { Card } from "../../../ui/card.tsx";
import { formatCosine, formatCount } from "../../../ui/format.ts";
import { DataTable } from "../../../ui/table/data-table.tsx";

/** The SVD solver's tolerance. */
const TOLERANCE = 1e-4;

export function TheoremCard({ pair }: { pair: string[] }): ReactElement | null {
  const cases = useQuery("compare", "getTheoremCases", { pair }, { dependsOn: "model" });
  if (!cases) return null;
  return (
    <Card title="Full-rank theorem" subtitle="computed with all dimensions" className="theorem">
      <p>
        Hu et al. state that at full rank LSA equals context matching when Λ = Σ, and weighted
        keyword matching when Λ&nbsp;=&nbsp;I. They omit that the second is guaranteed for all texts
        only if the rank equals the number of terms.
      </p>
      <DataTable
        isFocusable
        rows={cases}
        columns={[
          {
            header: "Corpus and texts",
            cell: ({ corpus, texts }) => (
              <>
                {corpus} <span className="muted">· {texts.join(" / ")}</span>
              </>
            ),
          },
          {
            header: "Rank",
            cell: ({ rank, terms }) => `${rank}, with ${formatCount(terms)} terms`,
          },
          {
            header: "Λ = Σ and context matching",
            cell: (row) => renderEquality(row.contextMethod, row.contextMatching),
          },
          {
            header: "Λ = I and weighted keywords",
            cell: (row) => renderEquality(row.termMethod, row.weightedKeyword),
          },
        ]}
      />
      {cases.length < 3 && (
        <p className="muted">
          This corpus is not computed to its full rank, so the theorem does not apply to it.
        </p>
      )}
    </Card>
  );
}

function renderEquality(left?: number, right?: number): ReactElement {
  if (left === undefined || right === undefined) return <span className="muted">no cosine</span>;
  const isEqual = Math.abs(left - right) < TOLERANCE;
  return (
    <>
      {formatCosine(left, 4)} {isEqual ? "=" : "≠"} {formatCosine(right, 4)}{" "}
      <strong style={{ color: isEqual ? "var(--positive)" : "var(--negative)" }}>
        {isEqual ? "holds" : "fails"}
      </strong>
    </>
  );
}
