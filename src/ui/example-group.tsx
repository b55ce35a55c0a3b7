import type { ReactElement, ReactNode } from "react";
import * as v from "valibot";
import { examples, type ExampleId } from "../examples/examples.ts";
import type { StateField } from "../state/state-field.ts";
import { isLessonWorkspace, updateWorkspace, useStore, useWorkspace } from "../state/store.ts";
import { setStateField } from "../state/use-state-field.ts";
import { addExample, openExample } from "../state/workspaces.ts";
import { ignoreRepeatedClicks } from "./repeated-clicks.ts";
import { getReplacement, isExampleText } from "./text-replacement.ts";

/** An input of a feature's state, with its two initial values: `{ ...field, empty, example }`. */
interface FieldDefinition<Value> extends Pick<StateField<Value>, "key" | "schema"> {
  /** A constant, so that its identity is stable between renders. */
  empty: Value;
  /** Undefined while a query loads it. A field that the example does not fill passes `empty`. */
  example: Value | undefined;
}

interface GroupDefinition<Values> {
  /** The example space of the curated example. Without it, the example applies in every space. */
  space?: ExampleId;
  fields: { [Name in keyof Values]: FieldDefinition<Values[Name]> };
  /** Inputs that are reset with the group, such as selected columns. */
  dependentFields?: StateField<unknown>[];
}

type InputOrigin = "example" | "edited-example" | "user";

/** One field of an `ExampleGroup`. */
export interface ExampleField<Value> {
  /** Undefined only while the example loads. */
  value?: Value;
  /** Whether the field holds anything but the example's unchanged value. */
  isEdited: boolean;
  /** Applies a change. On the example, a string that replaces the old one is passed to `replace`. */
  edit: (texts: Value) => void;
  /** Sets the user's own value, and clears example text from the other fields. */
  replace: (texts: Value) => void;
  /** Restores the example. Only `useDataText` sets it: a group has `ExampleSource` for that. */
  reset?: () => void;
}

export interface ExampleGroup<Values> {
  fields: { [Name in keyof Values]: ExampleField<Values[Name]> };
  origin: InputOrigin;
  /** Whether the input is the user's and every field is blank. */
  isEmpty: boolean;
  space?: ExampleId;
  /** Whether the example belongs to the open space. */
  isExampleSpace: boolean;
  /** Empties every field. */
  clear: () => void;
  /** Deletes every stored value of the group. */
  reset: () => void;
  /** Restores the example, or opens its space. Input that the user left in that space is retained. */
  showExample: () => void;
}

/** Defines a string field of a group, such as that of a `DataField`. */
export function defineTextField(
  field: StateField<string>,
  example: string | undefined,
): FieldDefinition<string> {
  return { ...field, empty: "", example };
}

function setInput(key: string, value: unknown): void {
  setStateField({ area: "inputs", key, schema: v.unknown() }, value);
}

function isBlank(value: unknown): boolean {
  if (typeof value === "string") return value.trim() === "";
  return typeof value !== "object" || value === null || Object.values(value).every(isBlank);
}

/**
 * A view's inputs, which hold either its curated example or the user's input, never both.
 *
 * In the example's `space` the fields start as the example; in any other they start empty. A small
 * edit leaves the origin at "edited-example". Opening a file in a field, or clearing or overwriting
 * it, makes the origin "user" and empties the other fields.
 *
 * Each field is stored under its own key, like any `StateField`. An edited example also stores `true` under
 * the first field's key plus "IsExample"; stored values without that flag are the user's.
 *
 * @example
 * const group = useExampleGroup({
 *   space: "general-english",
 *   fields: {
 *     model: defineTextField(gradingState.model, rainModel),
 *     answers: defineTextField(gradingState.answers, rainAnswers),
 *   },
 *   dependentFields: [gradingState.columns],
 * });
 * <ExampleSource group={group} prompt="Enter a model answer and the students’ answers." />
 * <DataField label="Model answer" data={group.fields.model} />
 * {!group.isEmpty && <Results />}
 */
export function useExampleGroup<Values>(definition: GroupDefinition<Values>): ExampleGroup<Values> {
  const { space, dependentFields = [] } = definition;
  const dependentKeys = dependentFields.map(({ key }) => key);
  const entries = Object.entries(definition.fields) as [string, FieldDefinition<unknown>][];
  const definitions = entries.map(([, field]) => field);
  const flagKey = `${definitions[0].key}IsExample`;
  const inputs = useWorkspace((workspace) => workspace.inputs);
  const isExampleSpace = useWorkspace(
    ({ source }) => space === undefined || (source.kind === "example" && source.example === space),
  );
  const getStored = ({ key, schema }: FieldDefinition<unknown>): unknown =>
    v.is(schema, inputs[key]) ? inputs[key] : undefined;

  let origin: InputOrigin = isExampleSpace ? "example" : "user";
  if (definitions.some((field) => getStored(field) !== undefined)) {
    origin = inputs[flagKey] === true ? "edited-example" : "user";
  }

  const groupKeys = [...dependentKeys, flagKey, ...definitions.map(({ key }) => key)];
  /** Sets every key of the group. Those missing from `values` are deleted. */
  function setGroup(values: Record<string, unknown>): void {
    for (const key of groupKeys) {
      if (values[key] !== inputs[key]) setInput(key, values[key]);
    }
  }

  /** The stored strings of an edited example that are not derived from the example, by key. */
  function getUserTexts(): Record<string, unknown> {
    const userFields = definitions.filter(({ key, example }) => {
      const text = inputs[key];
      if (typeof text !== "string" || typeof example !== "string") return false;
      return !isExampleText(text, example);
    });
    return Object.fromEntries(userFields.map(({ key }) => [key, inputs[key]]));
  }

  function createField(field: FieldDefinition<unknown>): ExampleField<unknown> {
    const stored = getStored(field);
    const texts = stored ?? (origin !== "user" && isExampleSpace ? field.example : field.empty);
    const storeValue = (value: unknown): void => setInput(field.key, value);
    const replaceValue = (value: unknown): void =>
      origin === "user" ? storeValue(value) : setGroup({ ...getUserTexts(), [field.key]: value });
    function editValue(value: unknown): void {
      if (origin === "user") return storeValue(value);
      if (typeof texts === "string" && typeof value === "string") {
        const replacement = getReplacement(texts, value);
        if (replacement !== undefined) return replaceValue(replacement);
      }
      if (origin === "example") setInput(flagKey, true);
      storeValue(value);
    }
    return {
      value: texts,
      isEdited: origin === "user" || stored !== undefined,
      edit: editValue,
      replace: replaceValue,
    };
  }

  function showExample(): void {
    if (isExampleSpace) return setGroup({});
    addExample(space!);
    const target = useStore.getState().workspaces[space!].inputs;
    if (definitions.every(({ key }) => isBlank(target[key]))) {
      const retained = Object.entries(target).filter(([key]) => !groupKeys.includes(key));
      updateWorkspace(space!, { inputs: Object.fromEntries(retained) });
    }
    openExample(space!);
  }

  const fields = Object.fromEntries(entries.map(([name, field]) => [name, createField(field)]));
  return {
    fields: fields as ExampleGroup<Values>["fields"],
    origin,
    isEmpty: origin === "user" && definitions.every((field) => isBlank(getStored(field))),
    space,
    isExampleSpace,
    clear: () => setGroup(Object.fromEntries(definitions.map(({ key, empty }) => [key, empty]))),
    reset: () => setGroup({}),
    showExample,
  };
}

/** Returns `group` with a `showExample` that also sets `modeField` in the example's space. */
export function withMode<Values, Mode extends string>(
  group: ExampleGroup<Values>,
  modeField: StateField<Mode>,
  mode: NoInfer<Mode>,
): ExampleGroup<Values> {
  function showExample(): void {
    group.showExample();
    if (group.isExampleSpace) return;
    const { options } = useStore.getState().workspaces[group.space!];
    updateWorkspace(group.space!, { options: { ...options, [modeField.key]: mode } });
  }
  return { ...group, showExample };
}

const originLabels: Record<InputOrigin, string> = {
  example: "The example.",
  "edited-example": "The example, edited.",
  user: "Your input.",
};

interface ExampleSourceProps<Values> {
  group: ExampleGroup<Values>;
  /** What to enter. It is shown while the group is empty. */
  prompt?: ReactNode;
  /** The example's source or credit. It is shown with the example, edited or not. */
  children?: ReactNode;
}

/** States the origin of a group's input, with buttons to empty the group and to show the example. */
export function ExampleSource<Values>(props: ExampleSourceProps<Values>): ReactElement | null {
  const { group, prompt, children } = props;
  const { origin, isEmpty, space, isExampleSpace, clear, showExample } = group;
  // A lesson step stores its texts as inputs, and has its own control to reset them.
  const isLesson = useWorkspace(({ id }) => isLessonWorkspace(id));
  if (isLesson && origin === "user" && !isEmpty) return null;
  return (
    <div className="row">
      <span className="muted">
        {isEmpty ? prompt : originLabels[origin]} {origin !== "user" && children}
      </span>
      {!isEmpty && (
        <button className="button small" onClick={ignoreRepeatedClicks(clear)}>
          {origin === "user" ? "Clear" : "Use your own"}
        </button>
      )}
      {origin !== "example" && (
        <button
          className={isEmpty ? "button small primary" : "button small"}
          onClick={ignoreRepeatedClicks(showExample)}
        >
          {isExampleSpace ? "Back to the example" : `Open the example in ${examples[space!].title}`}
        </button>
      )}
    </div>
  );
}
