import * as v from "valibot";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { defineState } from "./state-field.ts";
import { updateWorkspace, useStore } from "./store.ts";
import { recordSteps, redo, undo, useHistory } from "./undo.ts";
import { setStateField } from "./use-state-field.ts";
import { createExampleWorkspace } from "./workspace-factory.ts";

vi.mock("../runtime/client.ts", () => ({}));

const ID = "nine-titles";
defineState("a", { selections: { cell: v.unknown() } });
let interaction;
let stopRecording;

beforeEach(() => {
  updateWorkspace(ID, createExampleWorkspace(ID));
  useStore.setState({ activeId: ID, view: "search" });
  useHistory.setState({}, true);
  stopRecording = recordSteps(() => interaction);
});
afterEach(() => stopRecording());

function setInputs(kind, groupId, inputs) {
  interaction = { kind, groupId };
  for (const [key, value] of Object.entries(inputs)) setStateField({ area: "inputs", key }, value);
}

const getInputs = () => useStore.getState().workspaces[ID].inputs;
const getPast = () => useHistory.getState()[ID]?.past ?? [];

test("an action that sets several keys is one step, apart from the typing before it", () => {
  for (const text of ["h", "hi"]) setInputs("typing", 1, { "a.draft": text });
  setInputs("command", 2, { "a.turns": ["hi"], "a.draft": undefined });
  undo(ID);
  expect(getInputs()).toEqual({ "a.draft": "hi" });
  undo(ID);
  expect(getInputs()).toEqual({});
  redo(ID);
  redo(ID);
  expect(getInputs()).toEqual({ "a.turns": ["hi"] });
});

test("a highlight is no step and keeps redo, unless it overwrites typed text", () => {
  setInputs("typing", 1, { "a.name": "typed" });
  undo(ID);
  setInputs("selection", 2, { "a.row": 3 });
  setInputs("command", 3, { "a.cell": [1, 2] });
  redo(ID);
  expect(getPast()).toHaveLength(1);
  setInputs("selection", 4, { "a.name": "clicked" });
  undo(ID);
  expect(getInputs()).toEqual({ "a.name": "typed", "a.row": 3, "a.cell": [1, 2] });
});

test("undo opens the view and mode in which the input changed", () => {
  setStateField({ area: "options", key: "search.mode" }, "filter");
  setInputs("typing", 1, { "search.profile": "text" });
  setStateField({ area: "options", key: "search.mode" }, "terms");
  useStore.setState({ view: "map" });
  undo(ID);
  const { view, workspaces } = useStore.getState();
  expect([view, workspaces[ID].options]).toEqual(["search", { "search.mode": "filter" }]);
});

test("the history holds at most 200 steps and 100 million characters", () => {
  for (let index = 0; index < 250; index++) setInputs("command", index, { "a.count": index });
  expect(getPast()).toHaveLength(200);
  const table = "x".repeat(30_000_000);
  for (let index = 0; index < 6; index++)
    setInputs("command", -index, { "a.table": [table, index] });
  expect(getPast()).toHaveLength(3);
});
