import type * as v from "valibot";

type OptionValue = string | number | boolean;

/** One stored value of a feature. `key` appears in URLs and projects, so it must not change. */
export interface StateField<Value> {
  area: "options" | "inputs";
  key: string;
  schema: v.GenericSchema<Value>;
}

type Schemas<Value = unknown> = Record<string, v.GenericSchema<Value>>;

type StateFields<Group extends Schemas> = {
  [Name in keyof Group]: StateField<v.InferOutput<Group[Name]>>;
};

const selectionKeys = new Set<string>();

/**
 * Declares a feature's state. Each field is stored under `prefix.name`.
 *
 * - `options`: numbers, switches and fixed choices. They go into the URL, and so into the browser's
 *   history, so they must never hold the user's text.
 * - `inputs`: any JSON. They stay out of the URL, and each change is a step in the undo history.
 * - `selections`: inputs that only highlight or sort something. The undo history ignores them.
 */
export function defineState<
  Options extends Schemas<OptionValue> = Record<never, never>,
  Inputs extends Schemas = Record<never, never>,
  Selections extends Schemas = Record<never, never>,
>(
  prefix: string,
  groups: { options?: Options; inputs?: Inputs; selections?: Selections },
): StateFields<Options> & StateFields<Inputs> & StateFields<Selections> {
  const fields: Record<string, StateField<unknown>> = {};
  for (const [group, schemas] of Object.entries(groups)) {
    for (const [name, schema] of Object.entries<v.GenericSchema>(schemas)) {
      const key = `${prefix}.${name}`;
      fields[name] = { area: group === "options" ? group : "inputs", key, schema };
      if (group === "selections") selectionKeys.add(key);
    }
  }
  return fields as StateFields<Options> & StateFields<Inputs> & StateFields<Selections>;
}

export function isSelectionKey(key: string): boolean {
  return selectionKeys.has(key);
}

/** Converts values by field name into a workspace's `options` and `inputs`, as for a lesson step. */
export function createStateValues<Fields extends Record<string, StateField<unknown>>>(
  fields: Fields,
  values: { [Name in keyof Fields]?: v.InferOutput<Fields[Name]["schema"]> },
): { options: Record<string, OptionValue>; inputs: Record<string, unknown> } {
  const state = { options: {}, inputs: {} };
  for (const [name, value] of Object.entries(values)) {
    Object.assign(state[fields[name].area], { [fields[name].key]: value });
  }
  return state;
}
