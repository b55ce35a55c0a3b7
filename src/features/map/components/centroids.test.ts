import { expect, test } from "vitest";
import { project } from "../../../engine/methods/dimensions/projection.ts";
import { centroid } from "../../../engine/methods/perspective/centroid.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { getMetadataColumns } from "../queries/fields.ts";
import { computeCentroidPaths } from "./centroids.ts";
import { createColoring, createFacet } from "./facets.ts";

const space = await buildSpace(
  [
    ["cat dog mouse", "pets", "2020-03-01T23:30:00-02:00", "03/04/2020"],
    ["dog bone cat cat", "pets", "2020-03-01", "04/04/2020"],
    ["bank loan dog", "money", "2019-12", "03/04/2020"],
    ["loan rate bank bank", "money", "2020-03-01", "05/04/2020"],
  ].map(([text, topic, sent, local], row) => ({
    id: `d${row}`,
    text,
    metadata: { topic, sent, local },
  })),
  { k: 3 },
);
const [topic, sent, local] = (await getMetadataColumns(space, { requested: [] })).columns.map(
  createFacet,
);

test("a group's mean position on two dimensions is the projection of its centroid", () => {
  const { documents } = project(space, { x: 2, y: 3, lengths: "unit" });
  const expected = ["pets", "money"].map((value) =>
    Array.from(centroid(space, { field: "topic", value })!.slice(1), (component) =>
      expect.closeTo(component, 5),
    ),
  );
  expect(
    computeCentroidPaths(documents, { by: topic }, createColoring(topic)).map(
      ([{ position }]) => position,
    ),
  ).toEqual(expected);
});

test("dates with the year first run in order of time, and ambiguous ones stay categories", () => {
  expect([...sent.binByDocument]).toEqual([2, 1, 0, 1]);
  expect(sent.bins.map(({ label }) => label)).toEqual(["2019-12-01", "2020-03-01", "2020-03-02"]);
  expect(local.isOrdered).toBe(false);
});
