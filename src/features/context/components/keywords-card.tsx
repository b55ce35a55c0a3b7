import type { ReactElement } from "react";
import { table1 } from "../../../examples/tutoring.ts";
import { Card } from "../../../ui/card.tsx";
import { Checkbox } from "../../../ui/controls/fields.tsx";
import { formatCosine, formatCount } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { getLetter } from "../../../ui/text/text-lines.tsx";
import type { ContextResult } from "../queries/index.ts";

const MAX_WORD_COUNT = 12;

interface KeywordsCardProps {
  result: ContextResult;
  keepCase: boolean;
  onKeepCaseChange: (keepCase: boolean) => void;
}

export function KeywordsCard(props: KeywordsCardProps): ReactElement {
  const { result, keepCase, onKeepCaseChange } = props;
  const { keywords, isPublishedExample } = result;
  const createCosineColumn = (
    header: string,
    kind: "all" | "withoutShared",
  ): Column<(typeof keywords.matches)[number]> => ({
    header,
    isNumeric: true,
    cell: (match, index) => (
      <>
        {formatCosine(match[kind], 3)}
        {isPublishedExample && (
          <small className="muted">Hu et al.: {formatCosine(table1[index][kind], 3)}</small>
        )}
      </>
    ),
  });
  return (
    <Card
      title="Keyword matching"
      subtitle="as in Hu et al.’s Table 1"
      className="context-keywords"
    >
      <DataTable
        rows={keywords.matches}
        columns={[
          {
            header: <span className="visually-hidden">Expectation</span>,
            cell: (_, index) => <span className="own">{getLetter(index)}</span>,
          },
          { header: "Unique words", cell: ({ ownWords }) => <bdi>{formatWordList(ownWords)}</bdi> },
          createCosineColumn("All words", "all"),
          createCosineColumn("Without shared words", "withoutShared"),
        ]}
      />
      <p className="muted">
        The expectations share these words: <bdi>{formatWordList(keywords.shared)}</bdi>.
        {isPublishedExample &&
          " The published 0.258 does not follow from the word lists that Hu et al. give."}
      </p>
      <Checkbox
        label="Case-sensitive, as in Hu et al."
        value={keepCase}
        onChange={onKeepCaseChange}
      />
    </Card>
  );
}

function formatWordList(words: string[]): string {
  const hiddenCount = words.length - MAX_WORD_COUNT;
  const listed = words.slice(0, MAX_WORD_COUNT).join(", ") || "none";
  return hiddenCount > 0 ? `${listed} and ${formatCount(hiddenCount)} more` : listed;
}
