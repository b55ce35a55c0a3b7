import { useId, useState, type ReactElement, type SubmitEvent } from "react";
import { getAxisKey, getAxisName, type Axis } from "../../../engine/methods/perspective/axis.ts";
import { runQuery } from "../../../runtime/client.ts";
import { addAxes, plotAxes, setAxes, useAxes } from "../../../state/axes.ts";
import { useSelection } from "../../../state/selection.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { Select, TextField } from "../../../ui/controls/fields.tsx";
import { MenuItem, Popover } from "../../../ui/controls/popover.tsx";
import { formatCount, pluralize } from "../../../ui/format.ts";
import { ignoreRepeatedClicks } from "../../../ui/repeated-clicks.ts";
import { AxisText, describeInvalidAxis, truncateAxisName } from "../../../ui/text/axis-text.tsx";
import type { PerspectiveOverview } from "../queries/overview.ts";

export function AxisChooser({ requestedAxes, rejectedAxes }: PerspectiveOverview): ReactElement {
  const space = useSpace();
  const { axes: storedAxes } = useAxes();
  // The stored list updates before the query result does, so rapid clicks are not lost.
  const axes = storedAxes ?? requestedAxes;
  const keys = axes.map(getAxisKey);
  const rejectedKeys = rejectedAxes.map(({ axis }) => getAxisKey(axis));
  const selected = useSelection().filter((item) => !keys.includes(getAxisKey(item)));
  function replaceAxes(next: Axis[] | undefined): void {
    setAxes(next);
    plotAxes([]);
  }
  const renderReplaceButton = (label: string, next: Axis[] | undefined): ReactElement => (
    <button className="button small quiet" onClick={ignoreRepeatedClicks(() => replaceAxes(next))}>
      {label}
    </button>
  );

  return (
    <section className="axis-chooser" aria-label="Axes">
      <div className="row">
        <span className="muted">Axes</span>
        <ul className="axis-list">
          {axes.map((axis, index) => (
            <li
              key={keys[index]}
              className={rejectedKeys.includes(keys[index]) ? "is-rejected" : undefined}
            >
              <AxisText axis={axis} />
              <button
                className="axis-remove"
                aria-label={`Remove the axis ${getAxisName(axis)}`}
                onClick={ignoreRepeatedClicks(() => setAxes(axes.toSpliced(index, 1)))}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
        {selected.length > 0 && (
          <button className="button small" onClick={() => void addAxes(space, selected)}>
            Add{" "}
            {selected.length > 1
              ? pluralize(selected.length, "selected item")
              : truncateAxisName(selected[0], 140)}
          </button>
        )}
        {axes.length > 0 && renderReplaceButton("Remove all", [])}
        {storedAxes && renderReplaceButton("Suggest axes", undefined)}
      </div>
      <div className="row">
        <AxisField />
        <DocumentMenu />
        <GroupMenu onReplace={replaceAxes} />
      </div>
    </section>
  );
}

function AxisField(): ReactElement {
  const space = useSpace();
  const listId = useId();
  const [input, setInput] = useState("");
  const [errorMessage, setErrorMessage] = useState<string>();
  const terms = useQuery("terms", "suggestTerms", { prefix: input }, { dependsOn: "model" });

  async function submitAxis(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (input.trim() === "") return;
    const parsed = await runQuery(space, "perspective", "parseTypedAxis", { input });
    const message = describeInvalidAxis(parsed);
    if (message) return setErrorMessage(message);
    setInput((current) => (current === input ? "" : current));
    await addAxes(space, [parsed.axis]);
  }

  return (
    <>
      <form className="axis-field" onSubmit={(event) => void submitAxis(event)}>
        <input
          className="text-box"
          aria-label="New axis"
          placeholder="A word, a text, @id, or a contrast: a - b"
          list={listId}
          dir="auto"
          spellCheck={false}
          autoComplete="off"
          aria-invalid={errorMessage !== undefined}
          value={input}
          onChange={({ target }) => {
            setInput(target.value);
            setErrorMessage(undefined);
          }}
        />
        <datalist id={listId}>
          {terms?.map((term) => (
            <option key={term}>{term}</option>
          ))}
        </datalist>
        <button className="button">Add axis</button>
      </form>
      {errorMessage && (
        <p role="alert" className="axis-error">
          {errorMessage}
        </p>
      )}
    </>
  );
}

const LISTED_DOCUMENT_COUNT = 9;
const LISTED_GROUP_COUNT = 50;

function DocumentMenu(): ReactElement {
  const space = useSpace();
  const [searchText, setSearchText] = useState("");
  const filter = { searchText, isZeroWeightOnly: false, offset: 0, count: LISTED_DOCUMENT_COUNT };
  const page = useQuery("corpus", "getDocumentPage", filter, { dependsOn: "model" });
  return (
    <Popover label="Document ▾" name="Add a document as an axis" className="axis-menu opens-right">
      <TextField label="Find a document" value={searchText} onChange={setSearchText} />
      {page?.rows.map(({ id, marked }) => (
        <MenuItem key={id} onSelect={() => void addAxes(space, [{ kind: "document", id }])}>
          {id}
          <small>{marked.text}</small>
        </MenuItem>
      ))}
      {page && <OverflowNote visibleCount={page.rows.length} total={page.total} />}
    </Popover>
  );
}

/** Renders nothing for a corpus without metadata. */
function GroupMenu({ onReplace }: { onReplace: (axes: Axis[]) => void }): ReactElement | null {
  const space = useSpace();
  const [selectedField, setSelectedField] = useState<string>();
  const [searchText, setSearchText] = useState("");
  const request = { field: selectedField, searchText, limit: LISTED_GROUP_COUNT };
  const groups = useQuery("perspective", "findGroups", request, { dependsOn: "model" });
  if (groups?.field === undefined) return null;
  const { field, fields, values, total } = groups;
  const axes = values.map(({ value }): Axis => ({ kind: "group", field, value }));
  return (
    <Popover label="Category ▾" name="Add a category as an axis" className="axis-menu opens-right">
      <Select label="Field" choices={fields} value={field} onChange={setSelectedField} />
      <TextField label="Find a value" value={searchText} onChange={setSearchText} />
      {total > 1 && total === values.length && (
        <MenuItem onSelect={() => onReplace(axes)}>
          <strong>Use these {total} as the axes</strong>
        </MenuItem>
      )}
      {values.map(({ value, documents }, index) => (
        <MenuItem key={index} onSelect={() => void addAxes(space, [axes[index]])}>
          {value} <span className="muted">· {pluralize(documents, "document")}</span>
        </MenuItem>
      ))}
      <OverflowNote visibleCount={values.length} total={total} />
    </Popover>
  );
}

function OverflowNote(props: { visibleCount: number; total: number }): ReactElement | null {
  const { visibleCount, total } = props;
  if (total > 0 && visibleCount === total) return null;
  const more = `${formatCount(total - visibleCount)} more. Type to find one.`;
  return <p className="muted">{total === 0 ? "Nothing matches." : more}</p>;
}
