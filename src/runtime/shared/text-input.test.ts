import { expect, test } from "vitest";
import { buildSpace } from "../../engine/space/build-space.ts";
import { registerExcludedIds, resolveTextInput } from "./text-input.ts";

const space = await buildSpace([
  { id: "moon-1", text: "moon rocket launch orbit" },
  { id: "Chapter 2 - The Moon Rocket", text: "rocket orbit moon crew" },
  { id: "c3", text: "crew launch truck road" },
  { id: "c4", text: "truck road car crew" },
]);
registerExcludedIds(space, ["Trucks on the open road"]);

test.each(["moon-1", "Chapter 2 - The Moon Rocket"])("@%s is that document", (id) => {
  expect(resolveTextInput(space, ` @${id}\n`).item).toEqual({ kind: "document", id });
});

test.each([
  "moon",
  "moon-9",
  "moon rocket",
  "Chapter 9 - The Moon Rocket",
  "Trucks on the open road",
])("@%s is reported as missing and has no terms", (id) => {
  const { missingId, content, item } = resolveTextInput(space, `@${id}`);
  expect([missingId, space.getTermCounts(content).size, item]).toEqual([id, 0, undefined]);
});

test.each(["@nasa what a launch, the crew is in orbit", "@nasa\nmoon", "moon @c3", "@"])(
  "%j is text",
  (text) => {
    const { content, missingId } = resolveTextInput(space, text);
    expect([content, missingId]).toEqual([text, undefined]);
  },
);
