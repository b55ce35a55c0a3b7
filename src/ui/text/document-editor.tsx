import type { ReactElement } from "react";
import { useWorkspace } from "../../state/store.ts";
import { useQuery } from "../../state/use-query.ts";
import { editDocument } from "../../state/workspaces.ts";
import { TextArea } from "../controls/fields.tsx";

function focusAtEnd(element: HTMLTextAreaElement | null): void {
  element?.focus();
  element?.setSelectionRange(element.value.length, element.value.length);
}

/** Each keystroke rebuilds the space, so every view follows the typing. */
export function DocumentEditor({ id }: { id: string }): ReactElement | null {
  const editedText = useWorkspace(({ edits }) => edits.texts.find((edit) => edit.id === id)?.text);
  const builtText = useQuery("corpus", "getDocumentText", { id }, { dependsOn: "model" });
  const text = editedText ?? builtText;
  if (text === undefined) return null;
  return (
    <TextArea
      ref={focusAtEnd}
      label={`Text of ${id}`}
      rows={Math.min(8, 2 + Math.floor(text.length / 120))}
      value={text}
      onChange={(next) => editDocument(id, next)}
    />
  );
}
