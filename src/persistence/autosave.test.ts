import { beforeEach, expect, test } from "vitest";
import { openTab, resetBrowser, simulateFullStorage } from "./testing/tabs.ts";

beforeEach(resetBrowser);

async function readInputsByTitle(tab) {
  return Object.fromEntries((await tab.readRecords()).map(({ work }) => [work.title, work.inputs]));
}

test("a later page restores the workspace and its space without the original files", async () => {
  const first = await openTab();
  const id = await first.addCorpus();
  first.changeSettings({ k: 1 });
  first.setInputs({ "search.query": "cats" });
  await first.waitUntilSaved();
  first.releaseLocks();

  const second = await openTab();
  await second.showWorkspace(id);
  expect(second.getActiveWorkspace()).toMatchObject({
    title: "pets.txt",
    source: { files: [] },
    settings: { k: 1 },
    inputs: { "search.query": "cats" },
  });
  const [expected, actual] = [first, second].map((tab) => tab.useStore.getState().spaces[id]);
  expect(actual.summary.singularValues).toEqual(expected.summary.singularValues);
});

test("a lesson's workspace is not saved", async () => {
  const tab = await openTab();
  const id = tab.getLessonWorkspaceId("nine-titles");
  tab.updateWorkspace(id, { ...tab.createExampleWorkspace("nine-titles"), id });
  await tab.showWorkspace(id);
  tab.setInputs({ "search.query": "trees" });
  await tab.waitUntilSaved();
  expect(await tab.readRecords()).toEqual([]);
});

test("a write that exceeds the quota is reported, and succeeds on retry", async () => {
  const tab = await openTab();
  const id = await tab.addCorpus();
  const spy = simulateFullStorage();
  tab.setInputs({ "search.query": "cats" });
  await tab.waitUntilSaved();
  expect(tab.useSaveState.getState().writeErrors).toEqual({
    [`work ${id}`]: { cause: "full", detail: "Full" },
  });
  spy.mockRestore();
  tab.retryWrites();
  await tab.waitUntilSaved();
  expect(tab.useSaveState.getState().writeErrors).toEqual({});
  expect(await readInputsByTitle(tab)).toEqual({ "pets.txt": { "search.query": "cats" } });
});

test.each([
  { hasLocks: true, original: "first", copy: "second" },
  { hasLocks: false, original: "second", copy: "first" },
])(
  "two tabs retain both changes, and the $copy gets a copy (Web Locks: $hasLocks)",
  async ({ hasLocks, original, copy }) => {
    const first = await openTab({ hasLocks });
    const id = await first.addCorpus();
    const second = await openTab({ hasLocks });
    await second.showWorkspace(id);
    const tabs = { second, first };
    for (const [name, tab] of Object.entries(tabs)) {
      tab.setInputs({ "search.query": name });
      await tab.waitUntilSaved();
    }
    expect(await readInputsByTitle(first)).toEqual({
      "pets.txt": { "search.query": original },
      "pets.txt (2)": { "search.query": copy },
    });
    expect(tabs[original].getActiveWorkspace().id).toBe(id);
    expect(tabs[copy].useNotifications.getState().message).toContain("as “pets.txt (2)”");
  },
);

test("a workspace is deleted with its artifacts, but not while another tab has it open", async () => {
  const first = await openTab();
  const id = await first.addCorpus();
  const second = await openTab();
  await expect(second.deleteWorkspace(id)).rejects.toThrow("open in another tab");
  expect(await second.readRecords("bundles")).toHaveLength(3);
  first.releaseLocks();
  await second.deleteWorkspace(id);
  expect(second.getUserWorkspaces()).toEqual([]);
  expect([await second.readRecords(), await second.readRecords("bundles")]).toEqual([[], []]);
});

test("a new tab restores the newest draft", async () => {
  const first = await openTab();
  first.useStore.setState({ draft: "half a thought" });
  await first.waitUntilSaved();
  expect((await openTab()).useStore.getState().draft).toBe("half a thought");
});
