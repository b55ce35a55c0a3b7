import { useId, useState, type ReactElement } from "react";
import { useQuery } from "../../state/use-query.ts";
import { useSpace } from "../../state/use-space.ts";
import { runQuery } from "../../runtime/client.ts";

interface TermFieldProps {
  label: string;
  value: string;
  /** Called whenever the input is a term of the space. */
  onChange: (term: string) => void;
}

/** An input for one term. It suggests the most frequent terms with the typed prefix. */
export function TermField({ label, value, onChange }: TermFieldProps): ReactElement {
  const listId = useId();
  const [draft, setDraft] = useState<string>();
  const space = useSpace();
  const prefix = draft ?? "";
  const suggestions = useQuery("terms", "suggestTerms", { prefix }, { dependsOn: "model" });

  async function handleInput(text: string): Promise<void> {
    setDraft(text);
    const term = await runQuery(space, "terms", "findTerm", { word: text });
    if (term !== undefined) onChange(term);
  }

  return (
    <label className="field">
      <span>{label}</span>
      <input
        className="term-field"
        list={listId}
        spellCheck={false}
        autoComplete="off"
        aria-invalid={Boolean(draft) && suggestions?.length === 0}
        value={draft ?? value}
        onChange={(event) => void handleInput(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => setDraft(undefined)}
      />
      <datalist id={listId}>
        {suggestions?.map((term) => (
          <option key={term}>{term}</option>
        ))}
      </datalist>
    </label>
  );
}
