import * as v from "valibot";
import { parseDraft, type Draft } from "../formats/project/records.ts";
import { FORMAT_VERSION } from "../formats/project/versions.ts";
import { getDatabase } from "./database.ts";
import { createRandomId } from "../runtime/random-id.ts";
import { useStore } from "../state/store.ts";
import { isLockPending, assertDeletable, requestLock } from "./tab-locks.ts";
import { readStorageItem, writeStorageItem } from "./web-storage.ts";
import { scheduleWrite } from "./save-state.ts";

/** Each tab writes its own draft record. */
let draftId = createRandomId();

/** Returns the stored drafts, newest first. */
export async function listDrafts(): Promise<Draft[]> {
  const stored = await (await getDatabase()).getAll("drafts");
  return stored.flatMap((record) => parseDraft(record) ?? []).sort((a, b) => b.savedAt - a.savedAt);
}

/** Restores this tab's draft or, in a new tab, the newest draft. */
export async function loadDraft(): Promise<void> {
  const tabDraftId = readStorageItem("sessionStorage", "draft", v.string());
  const draft = (await listDrafts()).find(
    ({ id }) => tabDraftId === undefined || id === tabDraftId,
  );
  if (draft) restoreDraft(draft);
}

export function restoreDraft({ id, text }: Draft): void {
  setDraftId(id);
  lastText = text;
  useStore.setState({ draft: text });
}

/** The text that was last loaded or scheduled for writing. */
let lastText = "";

export function startDraftAutosave(): void {
  useStore.subscribe(({ draft }) => {
    if (draft === lastText) return;
    lastText = draft;
    setDraftId(isLockPending(draftId) ? createRandomId() : draftId);
    const record = createDraftRecord();
    scheduleWrite(`draft ${record.id}`, () => putDraft(record));
  });
}

export function createDraftRecord(): Draft {
  return { version: FORMAT_VERSION, id: draftId, savedAt: Date.now(), text: lastText };
}

export async function putDraft(draft: Draft): Promise<void> {
  const database = await getDatabase();
  await (draft.text === "" ? database.delete("drafts", draft.id) : database.put("drafts", draft));
}

export async function deleteDraft(draft: Draft): Promise<void> {
  await assertDeletable(draft.id);
  if (draft.id === draftId) useStore.setState({ draft: "" });
  await putDraft({ ...draft, text: "" });
}

function setDraftId(id: string): void {
  draftId = id;
  requestLock("draft", id);
  writeStorageItem("sessionStorage", "draft", id);
}
