import { beforeEach, expect, test } from "vitest";
import { openTab, resetBrowser, simulateFullStorage } from "./testing/tabs.ts";

beforeEach(resetBrowser);

const listJournals = () => Object.keys(localStorage).filter((key) => key.includes("/journal/"));

/** Closes a tab whose change to `inputs` could not be written. Storage is still full afterwards. */
async function closeWithUnsavedInputs(inputs, savedInputs = {}) {
  const tab = await openTab();
  const id = await tab.addCorpus();
  tab.setInputs(savedInputs);
  await tab.waitUntilSaved();
  const spy = simulateFullStorage();
  tab.setInputs({ ...savedInputs, ...inputs });
  await tab.waitUntilSaved();
  tab.hide();
  tab.releaseLocks();
  return { id, tab, spy };
}

test("the next page replays a journal into IndexedDB and removes it", async () => {
  const { spy } = await closeWithUnsavedInputs({ "a.text": "unsaved" });
  expect(listJournals()).toHaveLength(1);
  spy.mockRestore();
  const next = await openTab();
  expect(await next.readRecords()).toMatchObject([{ work: { inputs: { "a.text": "unsaved" } } }]);
  expect(listJournals()).toEqual([]);
});

test("a journal that cannot be replayed is adopted, and still reported as unsaved", async () => {
  const { id } = await closeWithUnsavedInputs({ "a.text": "unsaved" });
  const [previousJournal] = listJournals();
  const next = await openTab();
  await next.waitUntilSaved();
  expect(next.useStore.getState().workspaces[id].inputs).toEqual({ "a.text": "unsaved" });
  expect(Object.keys(next.useSaveState.getState().writeErrors)).toEqual([`work ${id}`]);
  expect(listJournals()).toHaveLength(1);
  expect(listJournals()).not.toContain(previousJournal);
});

test("a journal that conflicts with another tab's write is replayed as a copy", async () => {
  const { id, tab, spy } = await closeWithUnsavedInputs({ "a.text": "journal" });
  spy.mockRestore();
  const [record] = await tab.readRecords();
  const work = { ...record.work, inputs: { "a.text": "other" } };
  await (await tab.getDatabase()).put("works", { ...record, work, writer: "other" });
  const workspaces = (await openTab()).getUserWorkspaces();
  expect(workspaces).toHaveLength(2);
  for (const { id: workspaceId, inputs } of workspaces)
    expect(inputs).toEqual({ "a.text": workspaceId === id ? "other" : "journal" });
});

test("a large input that is already stored is omitted from the journal, but not lost", async () => {
  const table = "x".repeat(200_000);
  const { spy } = await closeWithUnsavedInputs({ "a.text": "unsaved" }, { "a.table": table });
  expect(localStorage[listJournals()[0]].length).toBeLessThan(5000);
  spy.mockRestore();
  const [{ inputs }] = (await openTab()).getUserWorkspaces();
  expect(inputs).toEqual({ "a.table": table, "a.text": "unsaved" });
});

test("a page that stays open removes its journal once the change is written", async () => {
  const tab = await openTab();
  await tab.addCorpus();
  tab.setInputs({ "a.text": "pending" });
  tab.hide();
  expect(listJournals()).toHaveLength(1);
  await tab.waitUntilSaved();
  expect(listJournals()).toEqual([]);
});

test("closing warns only if the journal cannot hold the change", async () => {
  const tab = await openTab();
  await tab.addCorpus();
  tab.setInputs({ "a.text": "pending" });
  expect(tab.warnsOnUnload()).toBe(false);
  // Unstored files are too large for the journal.
  const pendingCorpus = tab.addCorpus("more.txt");
  expect(tab.warnsOnUnload()).toBe(true);
  await pendingCorpus;
  expect(tab.warnsOnUnload()).toBe(false);
});
