import { cross, range } from "d3";
import { describe, expect, it, vi } from "vitest";
import { buildWorkedExample } from "../../../engine/testing/worked-examples.ts";
import { getStepValues, renderProse } from "../components/prose.tsx";
import { computeMeasurements } from "../queries/index.ts";
import { lessons } from "./course.ts";
import { getRevealedScene } from "./lesson.ts";

vi.mock("../../../runtime/client.ts", () => ({}));
vi.mock("../../../state/display.ts", () => ({}));

const steps = lessons.flatMap((lesson) =>
  lesson.steps.map((step, index) => ({
    name: `${lesson.id} ${index + 1}`,
    step,
    scene: getRevealedScene(step),
  })),
);
const isSmall = ({ scene }) => ["nine-titles", "cosmonauts"].includes(scene.example);

function getCorrectChoices({ choices }, values) {
  return Object.keys(choices).filter((label) => choices[label](values));
}

/** Returns the ids of the term and document chips in a React tree. */
function collectItemIds(node) {
  if (Array.isArray(node)) return node.flatMap(collectItemIds);
  if (!node?.props) return [];
  return node.props.item ? [node.props.item.id] : collectItemIds(node.props.children);
}

describe.each(steps.filter(isSmall))("step $name", ({ step, scene }) => {
  it("renders its text and has exactly one correct choice at every k from 2", async () => {
    const space = await buildWorkedExample(scene.example, scene.settings);
    const itemIds = [...space.terms, ...space.documents.map(({ id }) => id)];
    const { text, tryIt, question } = step;
    for (const k of range(2, space.dimensions + 1)) {
      const measurements = await computeMeasurements(space.with({ k }), step.measures ?? {});
      const values = getStepValues(measurements);
      expect(values).toBeDefined();
      if (question) expect(getCorrectChoices(question, values), `k = ${k}`).toHaveLength(1);
      const nodes = [text, tryIt, question?.text, question?.explanation].map(
        (prose) => prose && renderProse(prose, measurements),
      );
      expect(itemIds).toEqual(expect.arrayContaining(collectItemIds(nodes)));
    }
  });
});

// The large examples take too long to build, so each measure takes every value of a grid.
it.each(steps.filter((entry) => !isSmall(entry) && entry.step.question))(
  "step $name has exactly one correct choice for any values",
  ({ step: { measures, question } }) => {
    const grid = [-1, 0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7, 0.9, 1];
    const names = Object.keys(measures);
    const counts = cross(...names.map(() => grid)).map((point) => {
      const values = Object.fromEntries(names.map((name, index) => [name, point[index]]));
      return getCorrectChoices(question, values).length;
    });
    expect(new Set(counts)).toEqual(new Set([1]));
  },
);

it("links terms and documents in the text", () => {
  const measurements = { near: { kind: "terms", value: ["graph", "minors"] } };
  const ids = collectItemIds(renderProse("[@c1] has [human], not {near}.", measurements));
  expect(ids).toEqual(["c1", "human", "graph", "minors"]);
});

it("has no values for a step whose term is excluded", async () => {
  const space = await buildWorkedExample("nine-titles", { excludedTerms: ["trees"] });
  const measurements = await computeMeasurements(space, {
    cell: ["cell", "trees", "m4", "rebuilt"],
  });
  expect(getStepValues(measurements)).toBeUndefined();
});

it("gives every lesson a unique id and a first step on the nine titles", () => {
  expect(new Set(lessons.map(({ id }) => id)).size).toBe(lessons.length);
  for (const lesson of lessons) expect(lesson.steps[0].scene.example).toBe("nine-titles");
});
