import { useRef, useState, type ReactElement, type ReactNode } from "react";
import { acceptedExtensions } from "../../formats/file-types.ts";
import type { FileOptions } from "../../formats/read-options.ts";
import { getErrorMessage } from "../../state/notifications.ts";
import type { StateField } from "../../state/state-field.ts";
import { usePendingQueries } from "../../state/use-query.ts";
import { useSpace } from "../../state/use-space.ts";
import { runQuery } from "../../runtime/client.ts";
import type { DataFile } from "../../runtime/queries/side-data.ts";
import { defineTextField, useExampleGroup, type ExampleField } from "../example-group.tsx";
import { pluralize } from "../format.ts";
import { Select, TextArea } from "./fields.tsx";
import { OpenButton } from "./open-button.tsx";
import "./data-field.css";

/** In characters. Longer text is collapsed, as a textarea is laid out on each keystroke. */
const MAX_EXPANDED_LENGTH = 60_000;
const PREVIEW_LENGTH = 2000;
const ACCEPTED_EXTENSIONS = acceptedExtensions.filter((extension) => extension !== ".zip").join();

/**
 * The text of a lone `DataField` whose example applies in every space, with its own "Back to the
 * example" button. For several fields, or an example that belongs to one space, use `useExampleGroup`.
 */
export function useDataText(
  field: StateField<string>,
  example: string | undefined,
): ExampleField<string> {
  const { fields, showExample } = useExampleGroup({
    fields: { text: defineTextField(field, example) },
  });
  return { ...fields.text, reset: showExample };
}

interface DataFieldProps {
  /** The accessible name of the textarea. The file input's is "Open a file: " plus this. */
  label: string;
  data: ExampleField<string>;
  /** Expects prose instead of a table. Of a tabular file, only the text columns are used. */
  prose?: boolean;
  /** The expected format, or the source of the example. */
  hint?: ReactNode;
  /** The validation error of the current text. */
  errorMessage?: string;
  rows?: number;
  /** Additional controls below the textarea, such as a `ColumnSelect`. */
  children?: ReactNode;
}

/** A textarea for a view's auxiliary data, which can be typed, pasted or loaded from a file. */
export function DataField(props: DataFieldProps): ReactElement {
  const { label, data, prose = false, hint, errorMessage, rows = 6, children } = props;
  const { value: text = "", isEdited, edit, replace, reset } = data;
  const space = useSpace();
  const [opened, setOpened] = useState<DataFile & { file: File }>();
  // Discards a slow read that a later edit or file has superseded.
  const latestRequestId = useRef(0);
  const [isExpanded, setExpanded] = useState(false);
  const isCollapsed = text.length > MAX_EXPANDED_LENGTH && !isExpanded;

  async function readFile(file: File, options: FileOptions = {}): Promise<void> {
    const requestId = ++latestRequestId.current;
    usePendingQueries.setState((count) => count + 1);
    const request = runQuery(space, "side-data", "openDataFile", { file, prose, options });
    const result = await request.catch((error: unknown): DataFile => ({
      notes: [{ message: getErrorMessage(error) }],
    }));
    usePendingQueries.setState((count) => count - 1);
    if (requestId !== latestRequestId.current) return;
    setOpened({ ...result, file });
    if (result.text !== undefined) replace(result.text);
  }

  function applyChange(change: () => void): void {
    latestRequestId.current++;
    setOpened(undefined);
    change();
  }

  return (
    <div className={prose ? "data-field" : "data-field tabular"} role="group" aria-label={label}>
      {isCollapsed ? (
        <TextArea label={label} rows={rows} value={`${text.slice(0, PREVIEW_LENGTH)}…`} />
      ) : (
        <TextArea
          label={label}
          value={text}
          rows={rows}
          onChange={(to) => applyChange(() => edit(to))}
        />
      )}
      <div className="row">
        <OpenButton
          label="Open a file"
          purpose={label}
          accept={ACCEPTED_EXTENSIONS}
          isSmall
          onOpen={([file]) => void readFile(file)}
        />
        {isCollapsed && (
          <button className="button small" onClick={() => setExpanded(true)}>
            Edit all {pluralize(text.length, "character")}
          </button>
        )}
        {isEdited && reset && (
          <button className="button small" onClick={() => applyChange(reset)}>
            Back to the example
          </button>
        )}
        {children}
        {hint && <span className="muted">{hint}</span>}
      </div>
      {opened?.notes.map(({ message, remedies: fixes = [] }) => (
        <div key={message} className="notice row" role="alert">
          <p>
            “{opened.file.name}”{opened.text === undefined ? " cannot be read." : ":"} {message}
          </p>
          {fixes.map(({ label: fixLabel, change, preview }) => (
            <button
              key={fixLabel}
              className="button small"
              onClick={() => void readFile(opened.file, change)}
            >
              {fixLabel} {preview && <bdi className="muted">{preview}</bdi>}
            </button>
          ))}
        </div>
      ))}
      {errorMessage && (
        <p className="notice" role="alert">
          {errorMessage}
        </p>
      )}
    </div>
  );
}

interface ColumnSelectProps {
  label: string;
  columns: string[];
  /** A column's name, or "" for none. */
  value: string;
  onChange: (column: string) => void;
  /** Adds a "None" choice. */
  optional?: boolean;
}

export function ColumnSelect({ columns, optional, ...rest }: ColumnSelectProps): ReactElement {
  return <Select {...rest} choices={optional ? [["", "None"], ...columns] : columns} />;
}
