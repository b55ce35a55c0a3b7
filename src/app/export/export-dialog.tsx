import { useState, useRef, type ReactElement } from "react";
import type { ExportRequest } from "../../formats/export/export-files.ts";
import type { ItemKind } from "../../formats/export/labels.ts";
import { useStore, type BuiltSpace } from "../../state/store.ts";
import { useQuery } from "../../state/use-query.ts";
import { useSpace } from "../../state/use-space.ts";
import { Dialog } from "../../ui/controls/dialog.tsx";
import { SegmentedControl } from "../../ui/controls/fields.tsx";
import { pluralize, formatList } from "../../ui/format.ts";
import { useExport } from "../../ui/use-export.tsx";
import { methodLabels } from "../../ui/wording.ts";
import { getProvenance } from "./provenance.ts";
import { useClipboard } from "../use-clipboard.ts";
import "./export.css";

const formatDescriptions: Partial<Record<ExportRequest["format"], [label: string, hint: string]>> =
  {
    "vectors-csv": ["CSV", "A row for each document, with its id and metadata"],
    projector: ["Embedding Projector", "A zip of the vectors and their labels, as TSV"],
    word2vec: ["word2vec text", "For gensim and other tools for word vectors"],
    "matrix-csv": ["CSV", "A row for each term and a column for each document"],
    "matrix-market": [
      "Matrix Market",
      "A zip of the matrix and its labels, for SciPy, R or MATLAB",
    ],
    svdlibc: ["SVDLIBC text", "A zip of the matrix and its labels"],
    python: ["Python script", "Recomputes the singular values; zipped with the weighted matrix"],
  };

const SPARSE_MATRIX_HINT = "Too large for a grid, so a row for each cell that is not zero";

export default function ExportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { terms, documents, k, querySettings } = useSpace();
  const description = useQuery("exports", "getExportInfo", {});
  const [values, setValues] = useState<"weighted" | "counts">("weighted");
  const [side, setSide] = useState<ItemKind>("documents");
  const { save, isWriting, status } = useExport();

  const renderFormat = (request: ExportRequest, fileName: string, hint?: string): ReactElement => {
    const [label, defaultHint] = formatDescriptions[request.format]!;
    return (
      <li>
        <button className="button" disabled={isWriting} onClick={() => save(request, fileName)}>
          {label}
        </button>
        <span className="muted">{hint ?? defaultHint}</span>
      </li>
    );
  };
  const vectorHint = side === "terms" ? "A row for each term" : undefined;
  const matrixHint = description?.isGrid === false ? SPARSE_MATRIX_HINT : undefined;

  return (
    <Dialog title="Export" onClose={onClose}>
      <section className="dialog-section export" aria-label="Vectors">
        <header className="row">
          <h3>Vectors</h3>
          <p className="muted">
            k = {k}, {methodLabels[querySettings.method].toLowerCase()}
          </p>
          <SegmentedControl
            label="Vectors of"
            hideLabel
            choices={{ documents: "Documents", terms: "Terms" }}
            value={side}
            onChange={setSide}
          />
        </header>
        <ul>
          {renderFormat({ format: "vectors-csv", side }, `${side} k${k}`, vectorHint)}
          {renderFormat({ format: "projector", side }, `${side} k${k} projector`)}
          {renderFormat({ format: "word2vec", side }, `${side} k${k} word2vec`)}
        </ul>
      </section>
      <section className="dialog-section export" aria-label="Matrix">
        <header className="row">
          <h3>Matrix</h3>
          <p className="muted">
            {pluralize(terms, "term")} × {pluralize(documents, "document")}
          </p>
          <SegmentedControl
            label="Values"
            hideLabel
            choices={{ weighted: "Weighted", counts: "Counts" }}
            value={values}
            onChange={setValues}
          />
        </header>
        <ul>
          {renderFormat({ format: "matrix-csv", values }, `matrix ${values}`, matrixHint)}
          {renderFormat({ format: "matrix-market", values }, `matrix ${values} mtx`)}
          {renderFormat({ format: "svdlibc", values }, `matrix ${values} svdlibc`)}
          {renderFormat({ format: "python" }, "python")}
        </ul>
      </section>
      <div className="export-status">{status}</div>
      {description && <MethodsSection paragraph={description.methods} />}
    </Dialog>
  );
}

/** Prepends the corpus's provenance, which the worker lacks, to `paragraph`. */
function MethodsSection({ paragraph }: { paragraph: string }): ReactElement {
  const built = useStore(({ spaces, activeId }) => spaces[activeId!]);
  const paragraphRef = useRef<HTMLParagraphElement>(null);
  const text = `${describeCorpus(built)} ${paragraph}`.trim();
  const [statusMessage, copyText] = useClipboard(text, () =>
    getSelection()?.selectAllChildren(paragraphRef.current!),
  );
  return (
    <section className="dialog-section export" aria-label="Methods paragraph">
      <header className="row">
        <h3>Methods paragraph</h3>
        <p className="muted" aria-live="polite">
          {statusMessage}
        </p>
        <button className="button" onClick={() => void copyText()}>
          Copy
        </button>
      </header>
      <p ref={paragraphRef} className="methods">
        {text}
      </p>
    </section>
  );
}

function describeCorpus(built: BuiltSpace): string {
  const { description, editedIds, excludedCount } = getProvenance(built);
  const changes = [
    editedIds.length > 0 && `edited or added ${pluralize(editedIds.length, "document")}`,
    excludedCount > 0 && `excluded ${pluralize(excludedCount, "document")}`,
  ].filter((change) => change !== false);
  const sentences = [description && `The corpus was ${description}.`];
  if (changes.length > 0) sentences.push(`We ${formatList(changes)}.`);
  return sentences.filter(Boolean).join(" ");
}
