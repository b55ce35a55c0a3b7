import { expect, test } from "vitest";
import { getAxisName } from "../../../engine/methods/perspective/axis.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { parseTypedAxis } from "./index.ts";
import { getOverview } from "./overview.ts";

const space = await buildSpace(
  [
    { id: "d-1", text: "war army battle" },
    { id: "Part 2 - Peace", text: "peace treaty army" },
    { id: "d3", text: "peace trade treaty" },
  ],
  { k: 3, minDocuments: 1 },
);
const parseInput = (input) => parseTypedAxis(space, { input });
const runOverview = (request) =>
  getOverview(space, {
    completion: "orthogonal",
    unitLength: true,
    plotted: [],
    selection: [],
    ...request,
  });

test.each([
  " - ",
  " -",
  "- ",
  "–",
  " – ",
  " –",
  "—",
  " — ",
  "−",
  " − ",
  "--",
  "\u00a0-\u00a0",
  "－",
])("“war%speace” is a contrast", (dash) =>
  expect(getAxisName(parseInput(`war${dash}peace`).axis)).toBe("war − peace"),
);

test.each([
  "war-peace",
  "war 1914–1918",
  "- war",
  "the war – a long and very costly battle – ended",
])("“%s” is no contrast", (input) => expect(parseInput(input).axis.kind).not.toBe("contrast"));

test.each([
  ["war-army - peace", "“war-army” − peace"],
  ["war - peace - trade", "war − “peace trade”"],
  ["@Part 2 - Peace", "Part 2 - Peace"],
  ["@d-1 - @Part 2 - Peace", "d-1 − Part 2 - Peace"],
  ["@Part 2 - Peace – war", "Part 2 - Peace − war"],
])("“%s” is %s", (input, expected) => {
  expect(getAxisName(parseInput(input).axis)).toBe(expected);
  expect(parseInput(input).noDirectionReason).toBeUndefined();
});

test.each(["@war", "@war - peace", "@d3 - @war"])("“%s” names a missing document", (input) => {
  expect(parseInput(input).missingId).toBe("war");
});

test("the overview lists the ignored words of each axis", async () => {
  const { ignored } = await runOverview({ axes: [parseInput("war zebra - peace okapi").axis] });
  expect(ignored[0].marked.words.map(({ form }) => form)).toEqual(["zebra", "okapi"]);
});

test("the profile of an @id is that of the document's text", async () => {
  const getProfile = async (text) =>
    (await runOverview({ axes: [parseInput("war").axis], text })).input;
  expect((await getProfile("@d-1")).profile.coordinates).toEqual(
    (await getProfile("war army battle")).profile.coordinates,
  );
  expect(await getProfile("@war")).toMatchObject({ missingId: "war", profile: undefined });
});
