import { useState, type ReactElement } from "react";
import { DEFAULT_PASSAGE_WORDS } from "../../engine/text/passages.ts";
import { encodingNames, type FileOptions, type ReadOptions } from "../../formats/read-options.ts";
import type { FileReport } from "../../formats/read-report.ts";
import { changeReadOptions } from "../../state/read-options.ts";
import { useStore } from "../../state/store.ts";
import {
  Checkbox,
  TextField,
  NumberField,
  Select,
  createFieldBinder,
} from "../../ui/controls/fields.tsx";
import { pluralize } from "../../ui/format.ts";
import { DataTable } from "../../ui/table/data-table.tsx";
import { Pager, usePage } from "../../ui/table/pager.tsx";
import {
  createOptionsLookup,
  findSimilarFiles,
  preservesIds,
  applyOptionChange,
  isCountMatrix,
} from "./file-options.ts";

interface FileSettingsProps {
  workspaceId: string;
  /** The files of a supported format; at least one. */
  files: FileReport[];
  options: ReadOptions;
  /** Whether the options have changed since the files were read. */
  isStale: boolean;
}

/** The read options and preview of one file. By default, a change also applies to similar files. */
export function FileSettings(props: FileSettingsProps): ReactElement {
  const { workspaceId, files, options, isStale } = props;
  const hasEdits = useStore(({ workspaces }) => {
    const { texts, excluded } = workspaces[workspaceId].edits;
    return texts.length + excluded.length > 0;
  });
  const [name, setName] = useState<string>();
  const [changesAll, setChangesAll] = useState(true);
  const file =
    files.find((other) => other.name === name) ??
    files.find(({ documentCount }) => documentCount > 0) ??
    files[0];
  const similarFiles = findSimilarFiles(file, files);
  const explicitOptions = createOptionsLookup(options)(file.name);
  const [base, override] = isStale
    ? [file.options, explicitOptions]
    : [explicitOptions, file.options];
  const displayedFile = { ...file, options: { ...base, ...override } };

  function applyChange(requested: FileOptions): void {
    // A new encoding would corrupt the files that were decoded with a different one.
    const targets = (changesAll ? similarFiles : [file]).filter(
      (other) => !requested.encoding || other.options.encoding === file.options.encoding,
    );
    // Unsplit rows keep their ids, and so their edits, for any choice of text columns.
    const preservesRows =
      hasEdits && requested.textColumns && displayedFile.options.split === "whole";
    const effective: FileOptions = preservesRows ? { ...requested, split: "whole" } : requested;
    setName(file.name);
    changeReadOptions(workspaceId, applyOptionChange(options, files, targets, effective), {
      preservesIds: preservesIds(files, targets, effective),
    });
  }

  return (
    <div className="file-settings">
      {files.length > 1 && <FileList files={files} selected={file} onSelect={setName} />}
      <section aria-label="Read options">
        <header className="row">
          <h3>
            <bdi>{file.name}</bdi>
          </h3>
          {similarFiles.length > 1 && (
            <Checkbox
              label={`Change the ${pluralize(similarFiles.length - 1, "file")} like it too`}
              value={changesAll}
              onChange={setChangesAll}
            />
          )}
        </header>
        <FileOptionFields file={displayedFile} onChange={applyChange} />
        {(file.columns ?? file.preview).length > 0 && (
          <Preview file={displayedFile} onChange={applyChange} />
        )}
      </section>
    </div>
  );
}

const PAGE_SIZE = 6;

interface FileListProps {
  files: FileReport[];
  selected: FileReport;
  onSelect: (name: string) => void;
}

function FileList({ files, selected, onSelect }: FileListProps): ReactElement {
  const [filterText, setFilterText] = useState("");
  const query = filterText.trim().toLowerCase();
  const matches = files.filter(({ name }) => name.toLowerCase().includes(query));
  const page = usePage(matches, PAGE_SIZE, filterText);
  return (
    <section className="file-list" aria-label="Files">
      {files.length > PAGE_SIZE && (
        <TextField label="Find a file" value={filterText} onChange={setFilterText} />
      )}
      <ul>
        {page.items.map(({ name, documentCount }) => (
          <li key={name}>
            <button
              className="menu-item"
              aria-current={name === selected.name}
              onClick={() => onSelect(name)}
            >
              <bdi>{name}</bdi>
              <small>
                {documentCount > 0 ? pluralize(documentCount, "document") : "Not loaded"}
              </small>
            </button>
          </li>
        ))}
      </ul>
      {matches.length === 0 && <p className="muted">No file has that in its name.</p>}
      <Pager {...page} />
    </section>
  );
}

const matrixLayouts = {
  "terms-by-documents": "Counts, one term per row",
  "documents-by-terms": "Counts, one document per row",
};
const gridLayouts = { table: "A table of texts", ...matrixLayouts };
const allLayouts = { text: "Running text", ...gridLayouts };
const layoutsByFormat: Record<string, Partial<typeof allLayouts> | undefined> = {
  text: allLayouts,
  csv: allLayouts,
  tsv: allLayouts,
  zip: allLayouts,
  xlsx: gridLayouts,
  "matrix-market": matrixLayouts,
};
const separators = {
  ",": "Comma",
  ";": "Semicolon",
  "\t": "Tab",
  "|": "Bar",
  none: "None: one column",
};
const splitLabels = {
  paragraph: "A paragraph",
  line: "A line",
  sentence: "A sentence",
  passage: "A passage",
};

interface FileOptionProps {
  file: FileReport;
  onChange: (change: FileOptions) => void;
}

/** The read options that apply to `file`. For an unreadable file, all of them are shown. */
function FileOptionFields({ file, onChange }: FileOptionProps): ReactElement {
  const { format = "", options, sheets, columns, documentCount } = file;
  const bindOption = createFieldBinder(options, onChange);
  const layouts = layoutsByFormat[format];
  const isGrid = layouts && format !== "matrix-market" && options.layout !== "text";
  const hasHeader = options.headerRow !== undefined || (isGrid && documentCount === 0);
  return (
    <div className="file-options">
      {!["xlsx", "docx", "pdf"].includes(format) && (
        <Select
          label="Encoding"
          choices={encodingNames}
          value={options.encoding ?? "utf-8"}
          onChange={(encoding) => onChange({ encoding })}
        />
      )}
      {sheets && (
        <Select
          label="Sheet"
          choices={sheets}
          value={options.sheet ?? sheets[0]}
          onChange={(sheet) => onChange({ sheet, headerRow: undefined, layout: undefined })}
        />
      )}
      {layouts && <OptionalSelect label="Layout" choices={layouts} {...bindOption("layout")} />}
      {hasHeader && format !== "xlsx" && (
        <OptionalSelect label="Separator" choices={separators} {...bindOption("separator")} />
      )}
      {hasHeader && (
        <NumberField
          label="Header row (0 for none)"
          commitsOnBlur
          min={0}
          placeholder="guess"
          {...bindOption("headerRow")}
        />
      )}
      {!isCountMatrix(options) && format !== "matrix-market" && (
        <OptionalSelect
          label="A document is"
          choices={{ whole: columns ? "A row" : "A file", ...splitLabels }}
          {...bindOption("split")}
        />
      )}
      {options.split === "passage" && (
        <NumberField
          label="Words in a passage"
          commitsOnBlur
          min={1}
          value={options.passageWords ?? DEFAULT_PASSAGE_WORDS}
          onChange={(passageWords) => onChange({ split: "passage", passageWords })}
        />
      )}
      {hasHeader && format !== "xlsx" && (
        <Checkbox
          label="Quotes enclose cells"
          value={options.quoting ?? true}
          onChange={(quoting) => onChange({ quoting })}
        />
      )}
    </div>
  );
}

/** A select with a "Best guess" entry while `value` is undefined. */
function OptionalSelect<Value extends string>(props: {
  label: string;
  choices: Partial<Record<Value, string>>;
  value: Value | undefined;
  onChange: (value: Value) => void;
}): ReactElement {
  const { label, choices, value, onChange } = props;
  const entries = Object.entries(choices) as [Value, string][];
  return (
    <Select<Value | "">
      label={label}
      choices={value === undefined ? [["", "Best guess"], ...entries] : entries}
      value={value ?? ""}
      onChange={(selected) => selected !== "" && onChange(selected)}
    />
  );
}

const roles = { text: "Text", id: "Id", metadata: "Metadata", unused: "Not used" };
type Role = keyof typeof roles;

/** The first rows of a table with each column's role, or the first documents of a text file. */
function Preview({ file, onChange }: FileOptionProps): ReactElement {
  const { columns, preview, options } = file;
  if (!columns) {
    return (
      <ol className="preview" aria-label="Preview">
        {preview.map(([text], index) => (
          <li key={index} dir="auto">
            {text}
          </li>
        ))}
      </ol>
    );
  }

  const { textColumns = [], idColumn, metadataColumns = [] } = options;
  function getRole(column: string): Role {
    if (textColumns.includes(column)) return "text";
    if (column === idColumn) return "id";
    return metadataColumns.includes(column) ? "metadata" : "unused";
  }
  const assignRole = (column: string, role: Role): void => {
    const getColumnsWithRole = (targetRole: Role): string[] =>
      columns.filter((other) => {
        if (other === column) return role === targetRole;
        // There is only one id column, so the previous one becomes metadata.
        return targetRole === (role === "id" && other === idColumn ? "metadata" : getRole(other));
      });
    onChange({
      textColumns: getColumnsWithRole("text"),
      idColumn: getColumnsWithRole("id")[0] ?? null,
      metadataColumns: getColumnsWithRole("metadata"),
    });
  };
  const onlyTextColumn = textColumns.length === 1 ? textColumns[0] : undefined;

  return (
    <div className="preview">
      <DataTable
        label="Preview"
        rows={preview}
        columns={columns.map((column, index) => ({
          className: `role-${getRole(column)}`,
          header: (
            <>
              <bdi>{column}</bdi>
              <Select
                label={`Use of the column ${column}`}
                hideLabel
                choices={column === onlyTextColumn ? { text: roles.text } : roles}
                value={getRole(column)}
                onChange={(role) => assignRole(column, role)}
              />
            </>
          ),
          cell: (cells: string[]) => <div dir="auto">{cells[index]}</div>,
        }))}
      />
    </div>
  );
}
