import type { ReactElement } from "react";
import { useSelection } from "../../../state/selection.ts";
import { Select } from "../../../ui/controls/fields.tsx";
import type { SourceChoice, SourceText } from "../queries/sources.ts";

export const ESSAY_CREDIT = "Written by a language model, with one paragraph off topic on purpose.";
const ESSAY_LABEL = "An essay on rivers";
const MAX_LABEL_LENGTH = 40;

/** A corpus text, one of the user's texts by its index, or the example of the open space. */
export type TextChoice = SourceChoice | { kind: "user"; index: number } | { kind: "example" };

interface SourcePickerProps {
  source: SourceText;
  userTexts: string[];
  hasExample: boolean;
  value: TextChoice;
  onChange: (choice: TextChoice) => void;
}

/** Selects a text of the user, the example, or a source text of the corpus, such as a chapter. */
export function SourcePicker(props: SourcePickerProps): ReactElement {
  const { source, userTexts, hasExample, value, onChange } = props;
  const selectedId = useSelection().findLast(({ kind }) => kind === "document")?.id;
  const choices = new Map<string, string>();
  const addChoice = (choice: TextChoice, label: string): unknown =>
    choices.set(JSON.stringify(choice), label);
  for (const [index, text] of userTexts.entries()) {
    const suffix = userTexts.length > 1 && text ? `: ${text.slice(0, MAX_LABEL_LENGTH)}…` : "";
    addChoice({ kind: "user", index }, `Your text${suffix}`);
  }
  if (value.kind === "written" || value.kind === "example") addChoice(value, ESSAY_LABEL);
  else if (hasExample) addChoice({ kind: "example" }, ESSAY_LABEL);
  for (const { name, title } of source.sources) {
    addChoice({ kind: "source", name }, title ? `${name}: ${title}` : name);
  }
  if (value.kind === "source" && !choices.has(JSON.stringify(value))) addChoice(value, value.name);
  addChoice({ kind: "documents" }, "The first documents, in order");
  const documentIds = value === source.choice ? source.documents : [];
  return (
    <div className="row coherence-source">
      <Select
        label="Text"
        choices={[...choices]}
        value={JSON.stringify(value)}
        onChange={(json) => onChange(JSON.parse(json) as TextChoice)}
      />
      {selectedId !== undefined && !documentIds.includes(selectedId) && (
        <button className="button" onClick={() => onChange({ kind: "document", name: selectedId })}>
          The selected document’s text
        </button>
      )}
    </div>
  );
}

export function SourceHint({ choice, documents, isTruncated }: SourceText): ReactElement {
  if (choice?.kind === "written") return <>{ESSAY_CREDIT}</>;
  return (
    <>
      This text is from the corpus{isTruncated && ", and is truncated"}.
      {documents.length > 1 && " Each document is treated as a paragraph."}
    </>
  );
}
