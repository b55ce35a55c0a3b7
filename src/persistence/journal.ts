import * as v from "valibot";
import { parseDraft, parseProjectRecord, type ProjectRecord } from "../formats/project/records.ts";
import { getUserWorkspaces, updateWorkspace, useStore, runUnrecorded } from "../state/store.ts";
import { getDatabase } from "./database.ts";
import { fromStoredBuildConfig } from "../runtime/build-config.ts";
import { estimateJsonSize, isJsonEqual } from "../state/json-values.ts";
import { isUnmodifiedExample } from "../state/url.ts";
import { copyWorkspace, fromProject } from "../state/workspace-factory.ts";
import { differsFromSaved, isSourceStored } from "./autosave.ts";
import { createDraftRecord, putDraft } from "./drafts.ts";
import { onPageHidden } from "./page-lifecycle.ts";
import { putRecord, createRecord, isSameVersion, type RecordVersion } from "./records.ts";
import { useSaveState, getUnsavedKeys } from "./save-state.ts";
import { isLockPending, PAGE_ID } from "./tab-locks.ts";
import { listStorageKeys, readStorageItem, writeStorageItem } from "./web-storage.ts";

// A hidden page cannot wait for IndexedDB. It writes its pending and failed changes to localStorage,
// which is synchronous, and the next page replays them into IndexedDB.

const journalSchema = v.object({
  works: v.array(
    v.object({
      record: v.unknown(),
      basedOn: v.optional(v.object({ writer: v.string(), savedAt: v.number() })),
      /** Large inputs that `record` omits, because the stored record has the same values. */
      omittedKeys: v.optional(v.array(v.string())),
    }),
  ),
  draft: v.optional(v.unknown()),
});

type Journal = v.InferOutput<typeof journalSchema>;

/** A journal that could not be replayed into IndexedDB, with its unwritten changes. */
interface FailedJournal {
  name: string;
  records: ProjectRecord[];
  draftText?: string;
}

const PAGE_JOURNAL_KEY = `journal/${PAGE_ID}`;
/** In characters of JSON. Browsers allow about 5 MB of `localStorage`. */
const LARGE_INPUT_SIZE = 100_000;

let hasPageJournal = false;

export function startJournaling(): void {
  onPageHidden(writeJournal);
  // A page that stays open must not leave an outdated journal.
  useSaveState.subscribe(() => hasPageJournal && writeJournal());
  window.addEventListener("beforeunload", (event) => {
    if (!writeJournal()) event.preventDefault();
  });
}

/** Replays every journal into IndexedDB, and returns those for which that failed. */
export async function replayJournals(): Promise<FailedJournal[]> {
  const failedJournals: FailedJournal[] = [];
  for (const name of listStorageKeys("localStorage", "journal/")) {
    const journal = readStorageItem("localStorage", name, journalSchema);
    const parsed = journal?.works.map(({ record }) => parseProjectRecord(record)) ?? [];
    if (!journal || parsed.includes(undefined)) continue;
    const records: ProjectRecord[] = [];
    for (const [index, { basedOn, omittedKeys }] of journal.works.entries()) {
      const failed = await replayRecord(parsed[index]!, basedOn, omittedKeys);
      if (failed) records.push(failed);
    }
    const draft = parseDraft(journal.draft);
    let draftText: string | undefined;
    if (draft) await putDraft(draft).catch(() => (draftText = draft.text));
    if (records.length > 0 || draftText) failedJournals.push({ name, records, draftText });
    else writeStorageItem("localStorage", name, undefined);
  }
  return failedJournals;
}

/** Applies the changes of `journals` to this page's state, where they are reported as unsaved. */
export function adoptJournals(journals: FailedJournal[]): void {
  for (const { records, draftText } of journals) {
    for (const { id, work: project, origin, built } of records) {
      runUnrecorded(() => updateWorkspace(id, fromProject(id, project, origin)));
      useStore.setState(({ lastBuilt }) => ({
        lastBuilt: { ...lastBuilt, [id]: built && fromStoredBuildConfig(built) },
      }));
    }
    if (draftText) useStore.setState({ draft: draftText });
  }
  if (journals.length === 0 || !writeJournal()) return;
  for (const { name } of journals) writeStorageItem("localStorage", name, undefined);
}

/** Returns the complete record if it could not be written. */
async function replayRecord(
  partial: ProjectRecord,
  basedOn: RecordVersion | undefined,
  omittedKeys: string[] = [],
): Promise<ProjectRecord | undefined> {
  const stored = parseProjectRecord(await (await getDatabase()).get("works", partial.id));
  // The journal's page is still open, and has written a newer record.
  if (stored?.writer === partial.writer && stored.savedAt > partial.savedAt) return undefined;
  const omitted = Object.entries(stored?.work.inputs ?? {}).filter(([key]) =>
    omittedKeys.includes(key),
  );
  const inputs = { ...Object.fromEntries(omitted), ...partial.work.inputs };
  const project = { ...partial.work, inputs };
  let record = { ...partial, work: project };
  const isConflict = stored && stored.writer !== record.writer && !isSameVersion(stored, basedOn);
  if (isConflict && isJsonEqual(stored.work, project)) return undefined;
  const createCopy = (): ProjectRecord => ({
    ...record,
    id: copyWorkspace(fromProject("", project)).id,
  });
  if (isConflict) record = createCopy();
  try {
    if ((await putRecord(record, basedOn)).outcome === "refused")
      await putRecord(createCopy(), undefined);
    return undefined;
  } catch {
    return record;
  }
}

/** Returns whether leaving the page now would lose nothing. */
function writeJournal(): boolean {
  const { writeErrors, records } = useSaveState.getState();
  const unsaved = getUnsavedKeys();
  const changed = getUserWorkspaces()
    .filter(({ id }) => unsaved.includes(`work ${id}`))
    .filter((workspace) => workspace.id in records || !isUnmodifiedExample(workspace))
    .map(({ id }) => createRecord(id))
    .filter(differsFromSaved);
  // Files are too large for the journal.
  const entries = changed.filter(isSourceStored).map(toJournalEntry);
  const draft = unsaved.some((name) => name.startsWith("draft ")) ? createDraftRecord() : undefined;
  const isEmpty = entries.length === 0 && !draft;
  // Without a database, no later page could replay it.
  if ("opening" in writeErrors) return changed.length === 0 && !draft?.text;
  const journal = isEmpty ? undefined : { works: entries, draft };
  const isWritten = writeStorageItem("localStorage", PAGE_JOURNAL_KEY, journal);
  if (isWritten) hasPageJournal = !isEmpty;
  return (isWritten || isEmpty) && entries.length === changed.length;
}

function toJournalEntry(record: ProjectRecord): Journal["works"][number] {
  const saved: ProjectRecord | undefined = useSaveState.getState().records[record.id];
  const entries = Object.entries(record.work.inputs);
  const omittedKeys = entries
    .filter(
      ([key, value]) =>
        estimateJsonSize(value) > LARGE_INPUT_SIZE && isJsonEqual(value, saved?.work.inputs[key]),
    )
    .map(([key]) => key);
  const inputs = Object.fromEntries(entries.filter(([key]) => !omittedKeys.includes(key)));
  const isOwner = saved && !isLockPending(record.id);
  return {
    record: { ...record, work: { ...record.work, inputs } },
    basedOn: isOwner ? { writer: saved.writer, savedAt: saved.savedAt } : undefined,
    omittedKeys,
  };
}
