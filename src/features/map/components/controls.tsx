import { groups, sort } from "d3";
import { useId, useState, type ReactElement } from "react";
import type { Plane } from "../../../engine/methods/dimensions/projection.ts";
import { getAxisKey, getAxisName, type Axis } from "../../../engine/methods/perspective/axis.ts";
import { runQuery } from "../../../runtime/client.ts";
import { addAxes } from "../../../state/axes.ts";
import type { Item } from "../../../state/schema.ts";
import { selectItem } from "../../../state/selection.ts";
import { useQuery } from "../../../state/use-query.ts";
import { useSpace } from "../../../state/use-space.ts";
import { setStateField } from "../../../state/use-state-field.ts";
import { NumberField, Select, TextField } from "../../../ui/controls/fields.tsx";
import { describeInvalidAxis } from "../../../ui/text/axis-text.tsx";
import { Chip } from "../../../ui/text/chips.tsx";
import { IgnoredWords } from "../../../ui/text/marked-text.tsx";
import { mapState } from "../definition.ts";
import type { CustomAxesPlot } from "../queries/custom-axes.ts";
import type { DimensionPlot, NearestItems } from "../queries/index.ts";

const lengthLabels: Record<Plane["lengths"], string> = {
  balanced: "Balanced",
  unit: "Unit length",
  computed: "Unscaled",
};

export function DimensionControls({ plane, k }: DimensionPlot): ReactElement {
  // Choosing the other axis's dimension swaps the two.
  const setPlane = (x = plane.x, y = plane.y): void => {
    setStateField(mapState.x, x === y && x === plane.x ? plane.y : x);
    setStateField(mapState.y, x === y && y === plane.y ? plane.x : y);
  };
  const setY = (y?: number): void => setPlane(plane.x, y);
  return (
    <>
      {k > 1 && (
        <div className="row">
          <NumberField min={1} max={k} label="X axis" value={plane.x} onChange={setPlane} />
          <NumberField min={1} max={k} label="Y axis" value={plane.y} onChange={setY} />
        </div>
      )}
      <Select
        label="Scaling"
        choices={lengthLabels}
        value={plane.lengths}
        onChange={(lengths) => setStateField(mapState.lengths, lengths)}
      />
    </>
  );
}

/** The list of axes is shared with the Perspective view. */
export function CustomAxisControls({ axes, choices }: CustomAxesPlot): ReactElement {
  const space = useSpace();
  const listId = useId();
  const [errorMessage, setErrorMessage] = useState<string>();

  async function selectAxis(index: number, input: string): Promise<void> {
    const existingAxis = choices.find((axis) => getAxisName(axis) === input.trim());
    const parsed = existingAxis
      ? { axis: existingAxis }
      : await runQuery(space, "perspective", "parseTypedAxis", { input });
    const message = describeInvalidAxis(parsed);
    setErrorMessage(message);
    if (message) return;
    const { axis } = parsed;
    const other = axes.at(1 - index);
    const otherAxis = other && getAxisKey(other) === getAxisKey(axis) ? axes.at(index) : other;
    const plotted = otherAxis ? [otherAxis].toSpliced(index, 0, axis) : [axis];
    setStateField(mapState.zoom, undefined);
    await addAxes(space, plotted);
  }

  return (
    <>
      {["X axis", "Y axis"].map((label, index) => (
        <AxisField
          key={label}
          {...{ label, listId }}
          axis={axes.at(index)}
          onCommit={(input) => selectAxis(index, input)}
        />
      ))}
      <datalist id={listId}>
        {choices.map((axis) => (
          <option key={getAxisKey(axis)}>{getAxisName(axis)}</option>
        ))}
      </datalist>
      {errorMessage && <p role="alert">{errorMessage}</p>}
    </>
  );
}

interface AxisFieldProps {
  label: string;
  listId: string;
  axis?: Axis;
  onCommit: (input: string) => Promise<void>;
}

/** Clears on focus, so that the datalist offers every axis. Enter or blur commits the input. */
function AxisField({ label, listId, axis, onCommit }: AxisFieldProps): ReactElement {
  const [input, setInput] = useState<string>();
  const name = axis ? getAxisName(axis) : "";
  function commitInput(text = input): void {
    setInput(undefined);
    if (text?.trim()) void onCommit(text);
  }
  return (
    <label className="field map-axis">
      <span>{label}</span>
      <input
        list={listId}
        dir="auto"
        spellCheck={false}
        autoComplete="off"
        placeholder="A word, or a contrast: a - b"
        value={input ?? name}
        onFocus={() => setInput("")}
        onChange={({ target, nativeEvent }) => {
          // A datalist selection commits without Enter.
          const { inputType = "insertReplacementText" } = nativeEvent as Partial<InputEvent>;
          (inputType === "insertReplacementText" ? commitInput : setInput)(target.value);
        }}
        onBlur={() => commitInput()}
        onKeyDown={(event) => event.key === "Enter" && commitInput()}
      />
    </label>
  );
}

const MAX_MATCH_COUNT = 6;

/** One input for a text to project or a name to find. Enter selects the first match. */
export function FindBox(props: { text: string; onChange: (text: string) => void }): ReactElement {
  const { text, onChange } = props;
  const space = useSpace();
  async function selectFirst(): Promise<void> {
    const matches = text.trim() ? await runQuery(space, "map", "findMatches", { text }) : [];
    const [bestMatch] = sortPrefixMatchesFirst(matches, text);
    // Enter on an unknown `@id` must not select a document whose id only contains it.
    if (text.trim().startsWith("@") && text.trim().slice(1).trimStart() !== bestMatch?.id) return;
    if (bestMatch) selectItem(bestMatch);
  }
  return (
    <form
      className="map-find"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        void selectFirst();
      }}
    >
      <TextField label="Find, or type a text" value={text} onChange={onChange} />
    </form>
  );
}

/** Lists the terms and documents whose names match, and the query's ignored words. */
export function MatchList(props: { input?: string; nearest: NearestItems }): ReactElement {
  const { input, nearest } = props;
  const request = input?.trim() ? { text: input } : undefined;
  const matches = useQuery("map", "findMatches", request, { dependsOn: "model" }) ?? [];
  return (
    <p className="map-ignored">
      {matches.length > 0 && (
        <span className="map-matches" role="group" aria-label="Matches">
          <span className="muted">Go to</span>
          {limitPerKind(sortPrefixMatchesFirst(matches, input!)).map((item) => (
            <Chip key={`${item.kind} ${item.id}`} item={item} />
          ))}
        </span>
      )}
      {(matches.length === 0 || !nearest.noVectorReason) && (
        <IgnoredWords marked={nearest.marked} />
      )}
    </p>
  );
}

/** For "Lincoln 1862", ranks the documents with that prefix before the term "lincoln". */
function sortPrefixMatchesFirst(matches: Item[], text: string): Item[] {
  const prefix = text.trim().toLowerCase();
  return sort(matches, ({ id }) => Number(!id.toLowerCase().startsWith(prefix)));
}

/** Splits `MAX_MATCH_COUNT` between the kinds, so that terms do not displace all documents. */
function limitPerKind(matches: Item[]): Item[] {
  const kinds = groups(matches, ({ kind }) => kind);
  return kinds.flatMap(([, items]) => items.slice(0, MAX_MATCH_COUNT / kinds.length));
}
