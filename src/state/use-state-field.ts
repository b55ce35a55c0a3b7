import { useCallback, useMemo } from "react";
import * as v from "valibot";
import type { StateField } from "./state-field.ts";
import { getActiveWorkspace, updateWorkspace, useWorkspace, withEntry } from "./store.ts";

/** Like `useState`, for a field of the open corpus. It is `undefined` until set, or if invalid. */
export function useStateField<Value>(
  field: StateField<Value>,
): [Value | undefined, (value: Value | undefined) => void] {
  const stored = useWorkspace((workspace) => workspace[field.area][field.key]);
  // The value can come from a URL that someone typed.
  const value = useMemo(() => (v.is(field.schema, stored) ? stored : undefined), [field, stored]);
  return [value, useCallback((next) => setStateField(field, next), [field])];
}

export function getStateField<Value>({ area, key, schema }: StateField<Value>): Value | undefined {
  const stored = getActiveWorkspace()[area][key];
  return v.is(schema, stored) ? stored : undefined;
}

/** Sets a field of the open corpus. `undefined` removes it. */
export function setStateField<Value>(
  { area, key }: StateField<Value>,
  value: NoInfer<Value> | undefined,
): void {
  const workspace = getActiveWorkspace();
  updateWorkspace(workspace.id, { [area]: withEntry<unknown>(workspace[area], key, value) });
}
