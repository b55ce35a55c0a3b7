import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { closeTo, buildWorkedExample } from "../../testing/worked-examples.ts";
import { dimensionEnds } from "./loadings.ts";
import { countHiddenDocuments, PLOTTED_LENGTHS, project } from "./projection.ts";

const getPosition = ({ x, y }, row) => [x[row], y[row]];

test("the nine titles' terms lie at their rows of U, and a query at their sum", async () => {
  const space = await buildWorkedExample("nine-titles");
  const { terms, place } = project(space);
  // Deerwester et al. (1990), appendix.
  expect(getPosition(terms, space.terms.indexOf("human"))).toEqual(closeTo([0.22, -0.11], 2));
  expect(getPosition(terms, space.terms.indexOf("graph"))).toEqual(closeTo([0.04, 0.62], 2));
  expect(place("human computer")!.at).toEqual(closeTo([0.46, -0.07], 2));
  expect(place("zebra")).toBeUndefined();
});

test.each(PLOTTED_LENGTHS)(
  "with %s lengths, points keep the direction of their vector",
  async (lengths) => {
    const querySettings = { k: 4, method: "context", lengthRemedy: "centre", weighting: "default" };
    const space = await buildWorkedExample("nine-titles", querySettings);
    const { terms, documents, place } = project(space, { x: 4, y: 2, lengths });
    const texts = [
      ...space.terms.map((text, row) => ({ text, at: getPosition(terms, row) })),
      ...space.documents.map(({ text }, row) => ({ text, at: getPosition(documents, row) })),
    ];
    for (const { text, at: position } of texts) {
      const vector = space.vector(text)!;
      expect(Math.atan2(position[1], position[0])).toBeCloseTo(Math.atan2(vector[1], vector[3]), 4);
    }
    expect(place("survey")!.at).toEqual(closeTo(texts[space.terms.indexOf("survey")].at));
    expect(place(space.documents[1].text)!.at).toEqual(closeTo(getPosition(documents, 1)));
  },
);

test("balanced terms have the same radius as the documents", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 3, weighting: "default" });
  const { terms, documents } = project(space, { lengths: "balanced" });
  const getRadius = ({ x, y }) => Math.max(...x.map((value, row) => Math.hypot(value, y[row])));
  expect(getRadius(terms) / getRadius(documents)).toBeCloseTo(1, 1);
});

test("an axis above k, or the same as the other, is replaced", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 3 });
  expect(project(space, { x: 7, y: 1 }).plane).toMatchObject({ x: 2, y: 1 });
  expect(project(space, { x: 2, y: 2 }).plane).toMatchObject({ x: 2, y: 1 });
  expect(project(space.with({ k: 1 }), { x: 2, y: 3 }).plane.y).toBeUndefined();
});

test("documents without a vector are distinguished from those at the origin", async () => {
  const texts = ["cat cat cat cat", "dog dog dog", "fox fox", "owl"];
  const space = await buildSpace(texts, { weighting: "raw", k: 3 });
  expect(countHiddenDocuments(space, project(space, { x: 1, y: 2 }))).toEqual({
    unplaced: 1,
    atOrigin: 1,
  });
});

test("a dimension of one sign has no negative loadings", async () => {
  const space = await buildWorkedExample("nine-titles");
  expect(dimensionEnds(space, { dimension: 1, limit: 2 })).toEqual([[], ["system", "user"]]);
  expect(dimensionEnds(space, { dimension: 2, limit: 1 })).toEqual([["system"], ["graph"]]);
});
