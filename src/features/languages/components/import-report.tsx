import type { ReactElement } from "react";
import type { LanguageOptions } from "../../../formats/languages/subcorpus.ts";
import { Checkbox } from "../../../ui/controls/fields.tsx";
import { formatCount, pluralize } from "../../../ui/format.ts";
import { DataTable, type Column } from "../../../ui/table/data-table.tsx";
import { Notice } from "../../../ui/view.tsx";
import type { ImportResult } from "../queries/import-texts.ts";

interface ImportReportProps {
  result: ImportResult;
  options: LanguageOptions;
  onChange: (options: LanguageOptions) => void;
}

/** Shows how the input was parsed, with controls for the parse options. */
export function ImportReport({ result, options, onChange }: ImportReportProps): ReactElement {
  const { sources, hasHeader, diagnostics, error, joined } = result;
  const updateOptions = (patch: LanguageOptions): void => onChange({ ...options, ...patch });
  return (
    <>
      {sources.length > 0 && <SourceTable {...{ result, options, onChange }} />}
      <div className="row">
        <Checkbox
          label="The texts translate each other"
          value={options.align !== "none"}
          onChange={(isAligned) => updateOptions({ align: isAligned ? undefined : "none" })}
        />
        {hasHeader !== undefined && (
          <Checkbox
            label="The first row names the columns"
            value={options.header ?? hasHeader}
            onChange={(header) => updateOptions({ header })}
          />
        )}
      </div>
      {error && (
        <Notice isAlert>
          <p className="languages-error">{error.message}</p>
          {error.remedies.map(({ label, change: patch, preview }) => (
            <button
              key={label}
              className="button small languages-file"
              onClick={() => updateOptions(patch)}
            >
              {label} {preview && <bdi className="muted">{preview}</bdi>}
            </button>
          ))}
        </Notice>
      )}
      {diagnostics.map((diagnostic) => (
        <Notice key={diagnostic}>
          <p>{diagnostic}</p>
        </Notice>
      ))}
      {joined && <AlignmentPreview {...joined} />}
    </>
  );
}

function SourceTable({ result, options, onChange }: ImportReportProps): ReactElement {
  const overrides = new Map(options.languages);
  const setLanguage = (name: string, language: string | null): void =>
    onChange({ ...options, languages: [...new Map(overrides).set(name, language)] });
  const rows = result.sources.map((source) => ({
    ...source,
    language: overrides.has(source.name) ? overrides.get(source.name)! : source.language,
  }));
  return (
    <DataTable
      className="languages-sources"
      rows={rows}
      columns={[
        {
          header: "Use",
          cell: ({ name, language }) => (
            <Checkbox
              label={name}
              value={language !== null}
              onChange={(isUsed) => setLanguage(name, isUsed ? name : null)}
            />
          ),
        },
        {
          header: "Language",
          cell: ({ name, language }) =>
            language !== null && (
              <input
                className="text-box"
                spellCheck={false}
                aria-label={`Language of ${name}`}
                value={language}
                onChange={({ target }) => setLanguage(name, target.value)}
              />
            ),
        },
        { header: "Texts", isNumeric: true, cell: ({ texts }) => formatCount(texts) },
        { header: "Starts with", className: "muted", cell: ({ excerpt }) => <bdi>{excerpt}</bdi> },
      ]}
    />
  );
}

function AlignmentPreview(joined: NonNullable<ImportResult["joined"]>): ReactElement {
  const { documents, languages, alignedBy, preview } = joined;
  const size = `${pluralize(documents, "text")} in ${pluralize(languages.length, "language")}`;
  if (!alignedBy) return <p>{size}, joined only by the words that they share.</p>;
  return (
    <>
      <p>
        <strong>
          {size}, aligned by {alignedBy}.
        </strong>{" "}
        The first, middle and last texts are shown.
      </p>
      <DataTable
        className="languages-preview"
        label="Preview"
        isHeaderHidden
        rows={languages}
        columns={[
          { header: "Language", cell: (language) => language },
          ...preview.map(({ id, cells }): Column<string> => ({
            header: id,
            cell: (_, index) => <div dir="auto">{cells[index]}</div>,
          })),
        ]}
      />
    </>
  );
}
