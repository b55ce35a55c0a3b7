import { parseProjectRecord, type ProjectRecord } from "../formats/project/records.ts";
import { FORMAT_VERSION } from "../formats/project/versions.ts";
import { withEntry, useStore, getRequestedId, runUnrecorded } from "../state/store.ts";
import { getDatabase } from "./database.ts";
import { fromStoredBuildConfig, toStoredBuildConfig } from "../runtime/build-config.ts";
import { isExampleId } from "../state/url.ts";
import { toJsonValue } from "../state/json-values.ts";
import { fromProject, getUnusedTitle, toProject } from "../state/workspace-factory.ts";
import { useSaveState, getUnsavedKeys } from "./save-state.ts";
import { channel, PAGE_ID } from "./tab-locks.ts";

/** Identifies one version of a record. */
export type RecordVersion = Pick<ProjectRecord, "writer" | "savedAt">;

export function createRecord(id: string): ProjectRecord {
  const { workspaces, lastBuilt } = useStore.getState();
  const built = lastBuilt[id];
  return {
    version: FORMAT_VERSION,
    id,
    savedAt: Date.now(),
    writer: PAGE_ID,
    work: toProject(workspaces[id]),
    built: built && toStoredBuildConfig(built),
    origin: workspaces[id].origin,
  };
}

interface PutResult {
  outcome: "added" | "replaced" | "refused";
  /** As stored. A new corpus's title is numbered if another tab has just used it. */
  record: ProjectRecord;
}

/** Writes `record` only if the stored one has the same writer or is the version `basedOn`. */
export async function putRecord(
  record: ProjectRecord,
  basedOn: RecordVersion | undefined,
): Promise<PutResult> {
  const transaction = (await getDatabase()).transaction("works", "readwrite");
  async function compareAndPut(): Promise<PutResult> {
    const stored = await transaction.store.get(record.id);
    const existing = parseProjectRecord(stored);
    const isExpected =
      existing && (existing.writer === record.writer || isSameVersion(existing, basedOn));
    if (stored !== undefined && !isExpected) return { outcome: "refused", record };
    let { title } = record.work;
    // Transactions on one store are serialized across tabs, so no two of them choose the same title.
    if (!existing && !isExampleId(record.id)) {
      const others = await transaction.store.getAll();
      const storedTitles = others.flatMap((other) => parseProjectRecord(other)?.work.title ?? []);
      title = getUnusedTitle(title, record.id, storedTitles);
    }
    const titled = { ...record, work: { ...record.work, title } };
    // Store only JSON values, as a project file or link does.
    await transaction.store.put(toJsonValue(titled));
    return { outcome: existing ? "replaced" : "added", record: titled };
  }
  const [result] = await Promise.all([compareAndPut(), transaction.done]);
  if (result.outcome !== "refused") channel.postMessage("changed");
  return result;
}

/** Loads each record as a workspace, except those that this tab is using. */
export async function loadRecords(): Promise<void> {
  const initialRecords = useSaveState.getState().records;
  const stored = await (await getDatabase()).getAll("works");
  const readable = stored.flatMap((value) => parseProjectRecord(value) ?? []);
  const recordsById = new Map(readable.map((record) => [record.id, record]));
  const state = useStore.getState();
  const { activeId, beforeLesson, failedBuild } = state;
  const openIds = [activeId, beforeLesson?.id, failedBuild?.workspaceId, getRequestedId(state)];
  let { records } = useSaveState.getState();
  let { workspaces, lastBuilt } = state;
  for (const id of new Set([...recordsById.keys(), ...Object.keys(records)])) {
    const record = recordsById.get(id);
    const isInUse =
      openIds.includes(id) ||
      getUnsavedKeys().includes(`work ${id}`) ||
      records[id] !== initialRecords[id];
    if (isInUse || (record && isSameVersion(record, records[id]))) continue;
    records = withEntry(records, id, record);
    workspaces = withEntry(workspaces, id, record && fromProject(id, record.work, record.origin));
    lastBuilt = withEntry(lastBuilt, id, record?.built && fromStoredBuildConfig(record.built));
  }
  useSaveState.setState({ records, unreadableCount: stored.length - readable.length });
  runUnrecorded(() => useStore.setState({ workspaces, lastBuilt }));
}

export function isSameVersion(a: RecordVersion, b: RecordVersion | undefined): boolean {
  return a.writer === b?.writer && a.savedAt === b.savedAt;
}
