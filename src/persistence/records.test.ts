import { beforeEach, expect, test } from "vitest";
import { openTab, resetBrowser } from "./testing/tabs.ts";

let tab, database, record;

beforeEach(async () => {
  resetBrowser();
  tab = await openTab();
  database = await tab.getDatabase();
  const work = tab.toProject({ ...tab.createExampleWorkspace("nine-titles"), title: "Notes" });
  const { FORMAT_VERSION } = await import("../formats/project/versions.ts");
  record = { version: FORMAT_VERSION, id: "local-a", savedAt: 1, writer: "first", work };
});

test("a record replaces only its writer's own, or the version that it is based on", async () => {
  const getOutcome = async (change, basedOn) =>
    (await tab.putRecord({ ...record, ...change }, basedOn)).outcome;
  expect(await getOutcome({})).toBe("added");
  expect(await getOutcome({ savedAt: 2 })).toBe("replaced");
  expect(await getOutcome({ writer: "second" }, { writer: "first", savedAt: 1 })).toBe("refused");
  expect(await getOutcome({ writer: "second" }, { writer: "first", savedAt: 2 })).toBe("replaced");
});

test("a newer release's record is counted, and is neither loaded nor replaced", async () => {
  const newer = { ...record, version: 99 };
  await database.put("works", newer);
  await tab.loadRecords();
  expect(tab.useSaveState.getState().unreadableCount).toBe(1);
  expect(tab.getUserWorkspaces()).toEqual([]);
  expect((await tab.putRecord(record, record)).outcome).toBe("refused");
  expect(await tab.readRecords()).toEqual([newer]);
});

test("simultaneous new records with one title get distinct titles", async () => {
  const results = await Promise.all(
    ["local-a", "local-b", "local-c"].map((id) => tab.putRecord({ ...record, id }, undefined)),
  );
  expect(results.map((result) => result.record.work.title)).toEqual([
    "Notes",
    "Notes (2)",
    "Notes (3)",
  ]);
});

test("another tab's changes and deletions are applied, except to the active workspace", async () => {
  const ids = ["local-active", "local-changed", "local-deleted"];
  for (const id of ids) await database.put("works", { ...record, id });
  await tab.loadRecords();
  await tab.showWorkspace("local-active");
  await tab.waitUntilSaved();
  const work = { ...record.work, title: "Renamed" };
  for (const id of ids) await database.put("works", { ...record, id, savedAt: 2, work });
  await database.delete("works", "local-deleted");
  await tab.loadRecords();
  expect(tab.getUserWorkspaces().map(({ id, title }) => [id, title])).toEqual([
    ["local-active", "Notes"],
    ["local-changed", "Renamed"],
  ]);
  await tab.waitUntilSaved();
});
