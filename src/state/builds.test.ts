import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { buildInWorker, releaseSpace } from "../runtime/client.ts";
import { cancelBuild, endLesson, prefetchBuild, showWorkspace, switchWorkspace } from "./builds.ts";
import { getActiveWorkspace, getUserWorkspaces, updateWorkspace, useStore } from "./store.ts";
import { recordSteps, useHistory } from "./undo.ts";
import { createExampleWorkspace } from "./workspace-factory.ts";
import { changeSettings, excludeItems, restoreItems } from "./workspaces.ts";

vi.mock("../runtime/client.ts", () => ({ buildInWorker: vi.fn(), releaseSpace: vi.fn() }));

const { getState } = useStore;
/** The builds that the worker has received, each with the `resolve` function of its outcome. */
let builds;

beforeEach(() => {
  useStore.setState(useStore.getInitialState(), true);
  builds = [];
  releaseSpace.mockClear();
  buildInWorker.mockImplementation(
    (request) => new Promise((resolve) => builds.push({ ...request, resolve })),
  );
});

async function finishBuild(build = builds.at(-1), outcome = { status: "ready" }) {
  build.resolve({ summary: { id: build.id }, ...outcome });
  await new Promise((resolve) => setImmediate(resolve));
}

function requestWorkspace(id) {
  updateWorkspace(id, { ...createExampleWorkspace("nine-titles"), id });
  void showWorkspace(id);
}

async function openWorkspaces(...ids) {
  for (const id of ids) {
    requestWorkspace(id);
    await finishBuild();
  }
}

test("the previous space stays active during a build, and the last request wins", async () => {
  await openWorkspaces("a");
  requestWorkspace("b");
  requestWorkspace("c");
  expect(releaseSpace.mock.calls).toEqual([[builds[1].id]]);
  await finishBuild(builds[1]);
  expect(getState()).toMatchObject({ activeId: "a", build: { workspaceId: "c" } });
  await finishBuild(builds[2]);
  expect(getState()).toMatchObject({ activeId: "c", build: undefined });
});

test("query settings need no build, and other settings reuse the previous space", async () => {
  await openWorkspaces("a");
  changeSettings({ k: 5, method: "context" });
  expect(builds).toHaveLength(1);
  changeSettings({ stemming: "english" });
  expect(builds[1].baseSpaceId).toBe(builds[0].id);
  await finishBuild();
  expect(releaseSpace.mock.calls).toEqual([[builds[0].id]]);
});

test("a failed build retains the previous space and the failing config", async () => {
  await openWorkspaces("a");
  changeSettings({ stemming: "english" });
  await finishBuild(builds[1], { status: "failed", failure: { message: "No terms." } });
  expect(getState()).toMatchObject({
    spaces: { a: { summary: { id: builds[0].id } } },
    workspaces: { a: { settings: { stemming: "english" } } },
    failedBuild: { workspaceId: "a", message: "No terms.", wasCancelled: false },
  });
});

test("cancelling reverts the build config, but not k", async () => {
  await openWorkspaces("a");
  const { settings } = getActiveWorkspace();
  changeSettings({ stemming: "english", k: 5 });
  cancelBuild();
  expect(getActiveWorkspace().settings).toEqual({ ...settings, k: 5 });
  expect(getState().failedBuild.buildConfig.settings.stemming).toBe("english");
});

test.each([
  ["changing it back is a step of its own", () => changeSettings({ stemming: "none" }), 2],
  ["cancelling undoes it", cancelBuild, 0],
])("while a setting is being built, %s", async (_, revert, expectedStepCount) => {
  await openWorkspaces("a");
  useHistory.setState({}, true);
  let groupId = 0;
  onTestFinished(recordSteps(() => ({ kind: "command", groupId: ++groupId })));
  changeSettings({ stemming: "english" });
  revert();
  expect(useHistory.getState().a.past).toHaveLength(expectedStepCount);
});

test("terms and documents are excluded in one build, and can be restored", async () => {
  await openWorkspaces("a");
  const term = { kind: "term", id: "trees" };
  excludeItems([term, term, { kind: "document", id: "c1" }]);
  expect(builds.slice(1).map(({ buildConfig }) => buildConfig)).toMatchObject([
    { settings: { excludedTerms: ["trees"] }, edits: { excluded: ["c1"] } },
  ]);
  restoreItems([term]);
  const { settings, edits } = getActiveWorkspace();
  expect([settings.excludedTerms, edits.excluded]).toEqual([[], ["c1"]]);
});

test("a fourth space evicts the least recently used", async () => {
  await openWorkspaces("a", "b", "c");
  await showWorkspace("a");
  await openWorkspaces("d");
  expect(Object.keys(getState().spaces)).toEqual(["c", "a", "d"]);
  expect(releaseSpace.mock.calls).toEqual([[builds[1].id]]);
});

test("a prefetched build is adopted", async () => {
  prefetchBuild("a", createExampleWorkspace("nine-titles"));
  await openWorkspaces("a");
  expect([builds.length, getState().activeId]).toEqual([1, "a"]);
});

test("a lesson's workspace is unlisted, evicts nothing, and is deleted with the lesson", async () => {
  await openWorkspaces("a", "b", "c");
  switchWorkspace(undefined, { lesson: { id: "svd", step: 1 } });
  await openWorkspaces("lesson/nine-titles");
  expect(getActiveWorkspace().id).toBe("lesson/nine-titles");
  expect(getUserWorkspaces().map(({ id }) => id)).toEqual(["a", "b", "c"]);
  expect(releaseSpace).not.toHaveBeenCalled();
  endLesson("map");
  expect(Object.keys(getState().workspaces)).toEqual(["a", "b", "c"]);
  expect(getState()).toMatchObject({ activeId: "c", view: "map", lesson: undefined });
});
