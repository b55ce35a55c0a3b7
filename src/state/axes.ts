import { getAxisKey, type Axis } from "../engine/methods/perspective/axis.ts";
import { runQuery } from "../runtime/client.ts";
import { axesState } from "./shared-fields.ts";
import { getActiveWorkspace } from "./store.ts";
import type { LiveSpace } from "./use-space.ts";
import { getStateField, setStateField, useStateField } from "./use-state-field.ts";

/** Returns the user's axes, if set, and the keys of the axes plotted as x and y. */
export function useAxes(): { axes?: Axis[]; plotted: string[] } {
  const [axes] = useStateField(axesState.axes);
  const [plotted = []] = useStateField(axesState.plotted);
  return { axes, plotted };
}

/** `undefined` restores the suggested axes. */
export function setAxes(axes: Axis[] | undefined): void {
  setStateField(axesState.axes, axes);
}

export function plotAxes(axes: Axis[]): void {
  setStateField(axesState.plotted, axes.map(getAxisKey));
}

/** Appends `added` to the current axes, and plots the newest two. */
export async function addAxes(space: LiveSpace, added: Axis[]): Promise<void> {
  const { id } = getActiveWorkspace();
  const suggested = getStateField(axesState.axes)
    ? []
    : await runQuery(space, "perspective", "getSuggestedAxes", undefined);
  if (getActiveWorkspace().id !== id) return;
  const axes = getStateField(axesState.axes) ?? suggested;
  const addedKeys = added.map(getAxisKey);
  const otherKeys = getStateField(axesState.plotted)?.filter((key) => !addedKeys.includes(key));
  setAxes([...new Map([...axes, ...added].map((axis) => [getAxisKey(axis), axis])).values()]);
  setStateField(axesState.plotted, [...(otherKeys ?? []), ...addedKeys].slice(-2));
}
