import { beforeEach, expect, test, vi } from "vitest";
import { resolveSettings } from "../engine/settings.ts";
import { FORMAT_VERSION } from "../formats/project/versions.ts";
import { openTab, resetBrowser, simulateFullStorage } from "./testing/tabs.ts";

let tab;

beforeEach(async () => {
  resetBrowser();
  tab = await openTab();
});

function createConfig({ filesId = "a", options = {}, excluded = [], settings = {} } = {}) {
  const source = { kind: "files", filesId, options };
  return { source, edits: { texts: [], excluded }, settings: resolveSettings(settings) };
}

async function storeArtifact(kind, config, content = "content") {
  tab.addPendingArtifact(kind, config, { data: new Blob([content]) });
  await tab.flushArtifacts(config.source.filesId, [kind]);
}

async function storeRecord(id, recipe, version = FORMAT_VERSION) {
  const work = { title: id, recipe, selection: [], options: {}, inputs: {} };
  await (await tab.getDatabase()).put("works", { version, id, savedAt: 0, writer: "", work });
}

const readArtifact = async (kind, config) =>
  (await tab.findArtifact(kind, config))?.parts.data.text();
const listCorpora = async () =>
  (await tab.readRecords("bundles")).map(({ corpus }) => corpus).sort();

test.each([
  [{ settings: { k: 1 } }, ["files", "documents", "space"]],
  [{ settings: { weighting: "raw" } }, ["files", "documents"]],
  [{ excluded: ["d1"] }, ["files", "documents"]],
  [{ options: { split: "sentence" } }, ["files"]],
  [{ filesId: "b" }, []],
])("after the change %j, the reusable artifacts are %j", async (change, expected) => {
  const reusable = [];
  for (const kind of ["files", "documents", "space"]) {
    await storeArtifact(kind, createConfig());
    if (await readArtifact(kind, createConfig(change))) reusable.push(kind);
  }
  expect(reusable).toEqual(expected);
});

test("an artifact that cannot be written remains readable, and is written later", async () => {
  const spy = simulateFullStorage();
  await expect(storeArtifact("files", createConfig())).rejects.toThrow("Full");
  expect(await readArtifact("files", createConfig())).toBe("content");
  spy.mockRestore();
  await tab.flushArtifacts("a", ["files"]);
  expect(await listCorpora()).toEqual(["a"]);
});

test("parts are stored as ArrayBuffers if IndexedDB rejects Blobs", async () => {
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementationOnce(() => {
    throw new DOMException("Error preparing Blob", "UnknownError");
  });
  await storeArtifact("files", createConfig());
  expect((await tab.readRecords("bundles"))[0].parts.data).toBeInstanceOf(ArrayBuffer);
  expect(await readArtifact("files", createConfig())).toBe("content");
});

test("unreferenced artifacts are deleted: at once for the named corpus, else after an hour", async () => {
  for (const filesId of ["named", "orphaned", "referenced", "unreadable"])
    await storeArtifact("files", createConfig({ filesId }));
  await storeRecord("current", createConfig({ filesId: "referenced" }));
  await storeRecord("newer", createConfig({ filesId: "unreadable" }), 99);
  await tab.deleteUnusedArtifacts("named");
  expect(await listCorpora()).toEqual(["orphaned", "referenced", "unreadable"]);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 61 * 60_000);
  await tab.deleteUnusedArtifacts("named");
  expect(await listCorpora()).toEqual(["referenced", "unreadable"]);
});

test("a shared artifact counts toward the size of each project that uses it", async () => {
  await storeArtifact("files", createConfig(), "x".repeat(100_000));
  for (const [id, filesId] of Object.entries({ original: "a", copy: "a", other: "b" }))
    await storeRecord(id, createConfig({ filesId }));
  const { original, copy, other } = await tab.getProjectSizes();
  expect([original, copy, other].map((size) => Math.round(size / 10_000))).toEqual([10, 10, 0]);
});
