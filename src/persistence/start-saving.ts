import { startAutosave } from "./autosave.ts";
import { loadDraft, startDraftAutosave } from "./drafts.ts";
import { persistHistory } from "./history.ts";
import { adoptJournals, replayJournals, startJournaling } from "./journal.ts";
import { loadPersistence } from "./persistent-storage.ts";
import { loadRecords } from "./records.ts";
import { setWriteError } from "./save-state.ts";
import { channel } from "./tab-locks.ts";

/** Restores the saved state and starts autosave. The app also works if IndexedDB is unavailable. */
export async function startSaving(): Promise<void> {
  void loadPersistence();
  // If the database cannot be opened, the journals are retained for the next page load.
  const failedJournals = await replayJournals().catch(() => []);
  await Promise.all([loadRecords(), loadDraft()]).catch((error) => setWriteError("opening", error));
  startAutosave();
  startDraftAutosave();
  startJournaling();
  adoptJournals(failedJournals);
  persistHistory();
  channel.onmessage = () => void loadRecords().catch(() => undefined);
}
