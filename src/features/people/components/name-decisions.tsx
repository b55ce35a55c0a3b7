import type { ReactElement } from "react";
import type { NameCorrection } from "../../../engine/methods/people/author-index.ts";
import type { PeopleOptions } from "../../../engine/methods/people/profiles.ts";
import { useInputQuery } from "../../../state/use-query.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { TextField } from "../../../ui/controls/fields.tsx";
import { formatList, pluralize } from "../../../ui/format.ts";
import { DataTable } from "../../../ui/table/data-table.tsx";
import { usePageOffset } from "../../../ui/table/pager.tsx";
import { peopleState } from "../definition.ts";
import { formatPersonCount } from "./person.tsx";

const PAGE_SIZE = 8;
const actionLabels: Record<NameCorrection["action"], { button: string; done: string }> = {
  merge: { button: "Merge", done: "merged" },
  separate: { button: "Separate", done: "separated" },
  split: { button: "Split", done: "split" },
  keep: { button: "Keep as one name", done: "kept as one name" },
};

type SetCorrections = (corrections: NameCorrection[]) => void;

/** The saved corrections of one person field. */
export function useNameCorrections(field = ""): [NameCorrection[], SetCorrections] {
  const [allCorrections = [], setAllCorrections] = useStateField(peopleState.corrections);
  const others = allCorrections.filter((correction) => correction.field !== field);
  return [
    allCorrections.filter((correction) => correction.field === field),
    (corrections) =>
      setAllCorrections([...others, ...corrections.map((entry) => ({ ...entry, field }))]),
  ];
}

const formatQuotedList = (values: string[]): string =>
  formatList(values.map((value) => `“${value}”`));

/** Lists how names were merged and split, with a button that reverses each decision. */
export function NameDecisionsPanel(props: {
  people: PeopleOptions;
  onChange: SetCorrections;
}): ReactElement | null {
  const { field, split, corrections = [] } = props.people;
  const [filter = "", setFilter] = useStateField(peopleState.nameFilter);
  const [offset, setOffset] = usePageOffset([field, split, corrections, filter]);
  const request = { people: { field, split, corrections }, filter, offset, count: PAGE_SIZE };
  const { result } = useInputQuery("people", "getNameDecisions", request, { dependsOn: "model" });
  if (!result) return null;
  const { personCount, counts, matchCount, page } = result;
  const summary = [
    counts.separate > 0 && `${pluralize(counts.separate, "merge")} of spellings`,
    counts.keep > 0 && pluralize(counts.keep, "split"),
    counts.split > 0 && `${pluralize(counts.split, "name")} kept whole`,
    counts.merge > 0 && `${pluralize(counts.merge, "set")} of similar names not merged`,
    corrections.length > 0 && `${pluralize(corrections.length, "correction")} of yours`,
  ].filter((part) => part !== false);
  if (summary.length === 0) return null;

  function reverseDecision(reversal: NameCorrection): void {
    // Reversing the user's own correction deletes it.
    const retained = corrections.filter(({ action, values }) =>
      reversal.action === "separate" && action === "merge"
        ? !values.some((value) => reversal.values.includes(value))
        : values.toSorted().join("\n") !== reversal.values.toSorted().join("\n"),
    );
    props.onChange(retained.length < corrections.length ? retained : [...corrections, reversal]);
  }

  return (
    <details className="card people-names">
      <summary>
        The names were read as {formatPersonCount(personCount)}, with {formatList(summary)}.
      </summary>
      <div className="card-stack">
        {corrections.map(({ action, values }, index) => (
          <div key={index} className="row">
            <span>
              Your correction: {formatQuotedList(values)}, {actionLabels[action].done}.
            </span>
            <button
              className="button small"
              onClick={() => props.onChange(corrections.toSpliced(index, 1))}
            >
              Remove the correction
            </button>
          </div>
        ))}
        {(filter !== "" || matchCount > PAGE_SIZE) && (
          <div className="row">
            <TextField label="Find a name" value={filter} onChange={setFilter} />
          </div>
        )}
        <DataTable
          label="How the names were read"
          rows={page}
          columns={[
            { header: "As written", cell: ({ reversal }) => formatQuotedList(reversal.values) },
            {
              header: "Read as",
              cell: ({ names }) => `${formatPersonCount(names.length)}: ${formatQuotedList(names)}`,
            },
            {
              header: "Change",
              cell: ({ reversal }) => (
                <button className="button small" onClick={() => reverseDecision(reversal)}>
                  {actionLabels[reversal.action].button}
                </button>
              ),
            },
          ]}
          page={{ offset, pageSize: PAGE_SIZE, total: matchCount, onChange: setOffset }}
        />
      </div>
    </details>
  );
}
