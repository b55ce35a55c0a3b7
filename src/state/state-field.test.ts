import * as v from "valibot";
import { beforeEach, expect, test } from "vitest";
import { createStateValues, defineState, isSelectionKey } from "./state-field.ts";
import { getActiveWorkspace, updateWorkspace, useStore } from "./store.ts";
import { getStateField, setStateField } from "./use-state-field.ts";
import { createExampleWorkspace } from "./workspace-factory.ts";

const state = defineState("demo", {
  options: { size: v.number() },
  inputs: { text: v.string() },
  selections: { row: v.number() },
});

beforeEach(() => {
  updateWorkspace("nine-titles", createExampleWorkspace("nine-titles"));
  useStore.setState({ activeId: "nine-titles" });
});

test("options are stored apart from inputs and selections, under prefixed keys", () => {
  const expected = { options: { "demo.size": 3 }, inputs: { "demo.text": "hi", "demo.row": 1 } };
  expect(createStateValues(state, { size: 3, text: "hi", row: 1 })).toEqual(expected);
  setStateField(state.size, 3);
  setStateField(state.text, "hi");
  setStateField(state.row, 1);
  expect(getActiveWorkspace()).toMatchObject(expected);
  expect(Object.values(state).map(getStateField)).toEqual([3, "hi", 1]);
});

test("only selections are exempt from the undo history", () => {
  expect(Object.values(state).filter(({ key }) => isSelectionKey(key))).toEqual([state.row]);
});

test("undefined removes a field, and a falsy value does not", () => {
  setStateField(state.text, "");
  expect(getActiveWorkspace().inputs).toStrictEqual({ "demo.text": "" });
  setStateField(state.text, undefined);
  expect(getActiveWorkspace().inputs).toStrictEqual({});
});

test("a stored value that fails the schema reads as undefined", () => {
  updateWorkspace("nine-titles", { options: { "demo.size": "large" } });
  expect(getStateField(state.size)).toBeUndefined();
});
