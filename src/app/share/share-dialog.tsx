import { useState, useEffect, useRef, type ReactElement, type ReactNode } from "react";
import { MAX_LINK_LENGTH } from "../../formats/project/link.ts";
import type { Disclosure } from "../../formats/project/without-texts.ts";
import { withFlag } from "../../state/display.ts";
import { useNotifications, getErrorMessage } from "../../state/notifications.ts";
import { saveProject } from "../../state/project.ts";
import { createShareLink } from "../../state/share.ts";
import { imageState } from "../../state/shared-fields.ts";
import { useWorkspace, useStore } from "../../state/store.ts";
import { useQuery } from "../../state/use-query.ts";
import { useSpace } from "../../state/use-space.ts";
import { Dialog } from "../../ui/controls/dialog.tsx";
import { Checkbox } from "../../ui/controls/fields.tsx";
import { pluralize, formatCount } from "../../ui/format.ts";
import { DataTable } from "../../ui/table/data-table.tsx";
import { Notice } from "../../ui/view.tsx";
import { getProvenance } from "../export/provenance.ts";
import { useClipboard } from "../use-clipboard.ts";
import "./share.css";

export default function ShareDialog({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Dialog title="Share" onClose={onClose}>
      <LinkSection />
      <ProjectSection onFailure={onClose} />
    </Dialog>
  );
}

/** `onFailure` closes the dialog, which would otherwise hide the error notification. */
function ProjectSection({ onFailure }: { onFailure: () => void }): ReactElement {
  const [omitsTexts, setOmitsTexts] = useState(false);
  // Not persisted: each export starts with nothing opted in.
  const [disclosure, setDisclosure] = useState<Disclosure>({});
  const isBusy = useNotifications(({ tasks }) => tasks.length > 0);
  async function saveFile(): Promise<void> {
    if (!(await saveProject({ withTexts: !omitsTexts, ...disclosure }))) onFailure();
  }
  return (
    <section className="dialog-section" aria-label="Project file">
      <h3>Project file</h3>
      <p>
        One file with the corpus, its space and its settings. It opens under “Open files”, with
        nothing to compute again.
      </p>
      <Checkbox label="Leave the texts out" value={omitsTexts} onChange={setOmitsTexts} />
      {omitsTexts ? (
        <DisclosureFields disclosure={disclosure} onChange={setDisclosure} />
      ) : (
        <p className="muted">
          It holds the full texts and metadata, excluded documents too, any files that they were
          read from, and all that you typed or opened in views.
        </p>
      )}
      <div className="row">
        <button className="button" disabled={isBusy} onClick={() => void saveFile()}>
          Save the project file
        </button>
        {isBusy && <progress aria-label="Packing the project file" />}
      </div>
    </section>
  );
}

interface DisclosureFieldsProps {
  disclosure: Disclosure;
  onChange: (disclosure: Disclosure) => void;
}

/** The opt-ins of a project file without texts, and a preview of the rows that it will hold. */
function DisclosureFields({ disclosure, onChange }: DisclosureFieldsProps): ReactElement {
  const { documents } = useSpace();
  const title = useWorkspace((workspace) => workspace.title);
  const preview = useQuery("disclosure", "previewDisclosure", disclosure, { dependsOn: "model" });
  const { metadataFields = [], withIds = false } = disclosure;

  function toggleField(field: string, isIncluded: boolean): void {
    const otherFields = metadataFields.filter((name) => name !== field);
    onChange({ ...disclosure, metadataFields: isIncluded ? [...otherFields, field] : otherFields });
  }

  return (
    <>
      <Notice>
        <p>
          <strong>Each row’s words remain,</strong> in alphabetical order. A short answer can still
          be understood from them, and a name in a text is one of them. Exclude such terms or
          documents first.
        </p>
      </Notice>
      <fieldset className="row disclosure-fields">
        <legend>Also include</legend>
        <Checkbox
          label="Document ids"
          value={withIds}
          onChange={(isIncluded) => onChange({ ...disclosure, withIds: isIncluded })}
        />
        <Checkbox
          label={`The title “${title}”`}
          value={disclosure.title !== undefined}
          onChange={(isOn) => onChange({ ...disclosure, title: isOn ? title : undefined })}
        />
        {preview?.availableFields.map((field) => (
          <Checkbox
            key={field}
            label={`The field “${field}”`}
            value={metadataFields.includes(field)}
            onChange={(isIncluded) => toggleField(field, isIncluded)}
          />
        ))}
      </fieldset>
      {preview && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
        <div className="disclosure-preview" tabIndex={0}>
          <DataTable
            caption={`What the file holds: ${preview.rows.length < documents ? `the first ${preview.rows.length} of ` : ""}${pluralize(documents, "row")}`}
            rows={preview.rows.map(({ id, values, terms }) => [id, ...values, terms])}
            columns={["Id", ...preview.includedFields, "Terms"].map((header, index) => ({
              header,
              cell: (cells: string[]) => <bdi>{cells[index]}</bdi>,
            }))}
          />
        </div>
      )}
      <p className="muted">
        It also holds the space, its settings and which rows are passages of one text. Your files,
        edits, selection, own stop words, exclusions and all input to views stay here.
      </p>
    </>
  );
}

function LinkSection(): ReactElement {
  const space = useSpace();
  const isExample = useWorkspace(({ source }) => source.kind === "example");
  const hasImage = useWorkspace(({ inputs }) => imageState.image.key in inputs);
  const [result, setResult] = useState<{ link?: string; error?: string }>();
  useEffect(() => {
    const { spaces, activeId } = useStore.getState();
    createShareLink(getProvenance(spaces[activeId!])).then(
      (link) => setResult({ link }),
      (error) => setResult({ error: `The link could not be made. ${getErrorMessage(error)}` }),
    );
  }, [space]);
  const tooLongMessage = `${isExample ? "Your work on this example" : "This corpus"} is too large for a link, which holds up to ${formatCount(MAX_LINK_LENGTH)} characters. Share the project file instead.`;
  return (
    <>
      <section className="dialog-section" aria-label="Link">
        <h3>Link</h3>
        {result && !result.link && (
          <Notice>
            <p>{result.error ?? tooLongMessage}</p>
          </Notice>
        )}
        {result?.link && (
          <>
            <p>
              It opens this view with your settings, k, selection and inputs.
              {hasImage && " Your image is left out; the project file holds it."}
            </p>
            <CopyField
              key={result.link}
              label="Link to share"
              text={result.link}
              buttonLabel="Copy the link"
              isPrimary
            >
              {formatCount(result.link.length)} of at most {formatCount(MAX_LINK_LENGTH)}{" "}
              characters.
            </CopyField>
            {isExample ? (
              <p className="muted">
                The link names the example, and carries your edits and what you typed into views.
              </p>
            ) : (
              <Notice>
                <p>
                  <strong>The link carries your text:</strong> all{" "}
                  {pluralize(space.documents, "document")}, with their metadata and the name of
                  their file. Anyone who has the link can read them. Nothing is uploaded.
                </p>
              </Notice>
            )}
          </>
        )}
      </section>
      {result?.link && <EmbedSection link={result.link} />}
    </>
  );
}

const LOOPBACK_HOSTNAME = /^(localhost|127(\.\d+){3}|\[::1])$/;

function EmbedSection({ link }: { link: string }): ReactElement {
  const snippet = createEmbedSnippet(link);
  return (
    <section className="dialog-section" aria-label="Embed">
      <h3>In a course page</h3>
      <CopyField key={snippet} label="HTML to embed" text={snippet} buttonLabel="Copy the HTML">
        It shows this view alone, with the k slider, and carries all that the link does.
      </CopyField>
      {LOOPBACK_HOSTNAME.test(location.hostname) && (
        <Notice>
          <p>
            This copy of LSA Explorer runs on your machine, where others cannot reach it. For a
            class, share from a copy on a web host.
          </p>
        </Notice>
      )}
    </section>
  );
}

function createEmbedSnippet(link: string): string {
  // `outerHTML` escapes the attributes. An inert document does not load the iframe.
  const frame = document.implementation.createHTMLDocument().createElement("iframe");
  const attributes = {
    src: withFlag(link, "embed"),
    title: document.title,
    width: "100%",
    height: "720",
    loading: "lazy",
    style: "border: 1px solid #c9c6bc",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

interface CopyFieldProps {
  label: string;
  text: string;
  buttonLabel: string;
  isPrimary?: boolean;
  /** The help text below the field. */
  children: ReactNode;
}

function CopyField(props: CopyFieldProps): ReactElement {
  const { label, text, buttonLabel, isPrimary, children } = props;
  const field = useRef<HTMLInputElement>(null);
  const [statusMessage, copyText] = useClipboard(text, () => field.current?.select());
  return (
    <>
      <div className="row share-link">
        <input
          ref={field}
          className="text-box"
          aria-label={label}
          readOnly
          value={text}
          onFocus={({ target }) => target.select()}
        />
        <button className={isPrimary ? "button primary" : "button"} onClick={() => void copyText()}>
          {buttonLabel}
        </button>
      </div>
      <small className="muted">
        {children} <strong aria-live="polite">{statusMessage}</strong>
      </small>
    </>
  );
}
