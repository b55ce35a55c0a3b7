import * as v from "valibot";
import { useStore } from "../state/store.ts";
import { useSaveState } from "./save-state.ts";
import { readStorageItem, writeStorageItem } from "./web-storage.ts";

const LOCATION_KEY = "place";
const locationSchema = v.object({ id: v.string(), view: v.string() });

type AppLocation = v.InferOutput<typeof locationSchema>;

export function storeLocation(appLocation: AppLocation): void {
  writeStorageItem("sessionStorage", LOCATION_KEY, appLocation);
  writeStorageItem("localStorage", LOCATION_KEY, appLocation);
}

/** Returns the last location of this tab, else of any tab, else the most recently saved project. */
export function readLastLocation(): (AppLocation & { isFromThisTab: boolean }) | undefined {
  const tabLocation = readStorageItem("sessionStorage", LOCATION_KEY, locationSchema);
  const newest = Object.values(useSaveState.getState().records)
    .sort((a, b) => b.savedAt - a.savedAt)
    .map(({ id }) => ({ id, view: "" }));
  const sharedLocation = readStorageItem("localStorage", LOCATION_KEY, locationSchema);
  const appLocation = [tabLocation, sharedLocation, ...newest].find(
    (candidate) => candidate && Object.hasOwn(useStore.getState().workspaces, candidate.id),
  );
  return appLocation && { ...appLocation, isFromThisTab: appLocation === tabLocation };
}

// The view to return to after a lesson, stored so that it survives a reload.

const RETURN_VIEW_KEY = "before-lesson";
const returnViewSchema = v.object({ view: v.string() });

/** `undefined` removes the stored view. */
export function storeReturnView(view: string | undefined): void {
  writeStorageItem("sessionStorage", RETURN_VIEW_KEY, view === undefined ? undefined : { view });
}

export function readReturnView(): string | undefined {
  return readStorageItem("sessionStorage", RETURN_VIEW_KEY, returnViewSchema)?.view;
}
