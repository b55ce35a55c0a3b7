import * as v from "valibot";
import { FORMAT_VERSION } from "../formats/project/versions.ts";
import { parseBuildConfig } from "../formats/project/project.ts";
import { fromStoredBuildConfig, toStoredBuildConfig } from "../runtime/build-config.ts";
import { estimateJsonSize } from "../state/json-values.ts";
import { optionValueSchema } from "../state/schema.ts";
import { useStore, getUserWorkspaces } from "../state/store.ts";
import { useHistory, type UndoStep } from "../state/undo.ts";
import { onPageHidden } from "./page-lifecycle.ts";
import { readStorageItem, writeStorageItem } from "./web-storage.ts";

// The undo history is per tab. It is serialized only when the page is hidden.

const STORAGE_KEY = "history";
/** In characters of JSON, for all corpora. Browsers allow about 5 MB of `sessionStorage`. */
const MAX_STORED_SIZE = 2_000_000;

const stepsSchema = v.array(
  v.object({
    recipe: v.optional(
      v.pipe(
        v.unknown(),
        v.transform((stored) => fromStoredBuildConfig(parseBuildConfig(stored, FORMAT_VERSION))),
      ),
    ),
    inputs: v.array(v.object({ key: v.string(), value: v.optional(v.unknown()) })),
    view: v.string(),
    mode: v.optional(optionValueSchema),
    label: v.optional(v.string()),
  }),
);
const storedSchema = v.object({
  version: v.literal(FORMAT_VERSION),
  history: v.record(v.string(), v.object({ past: stepsSchema, future: stepsSchema })),
});

/** Restores the history of the loaded workspaces, and stores it whenever the page is hidden. */
export function persistHistory(): void {
  const { history = {} } = readStorageItem("sessionStorage", STORAGE_KEY, storedSchema) ?? {};
  for (const { id } of getUserWorkspaces()) useHistory.setState({ [id]: history[id] });
  onPageHidden(storeHistory);
}

function storeHistory(): void {
  const { activeId } = useStore.getState();
  let remainingSize = MAX_STORED_SIZE;
  // Steps hold whole values, so omitting one that is too large leaves the others valid.
  const selectSteps = (steps: UndoStep[]): unknown[] =>
    steps
      .map((step) => ({ ...step, recipe: step.recipe && toStoredBuildConfig(step.recipe) }))
      .toReversed()
      .filter((step) => {
        const size = estimateJsonSize(step);
        if (size > remainingSize) return false;
        remainingSize -= size;
        return true;
      })
      .toReversed();
  const entries = getUserWorkspaces()
    .sort((a, b) => Number(b.id === activeId) - Number(a.id === activeId))
    .flatMap(({ id }) => {
      const steps = useHistory.getState()[id];
      if (!steps) return [];
      return [[id, { past: selectSteps(steps.past), future: selectSteps(steps.future) }]];
    });
  // If the write exceeds the quota, an outdated history must not remain.
  writeStorageItem("sessionStorage", STORAGE_KEY, undefined);
  if (entries.length === 0) return;
  const history = Object.fromEntries(entries);
  writeStorageItem("sessionStorage", STORAGE_KEY, { version: FORMAT_VERSION, history });
}
