import { expect, test } from "vitest";
import { createRandom } from "../../random.ts";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample } from "../../testing/worked-examples.ts";
import { informativeAxes } from "./informative-axes.ts";

/** Four topics that share some common words. */
function createTopicTexts(count = 200) {
  const random = createRandom(1);
  const drawWord = (prefix) => prefix + Math.floor(12 * random());
  return Array.from({ length: count }, (_, index) =>
    Array.from({ length: 12 }, () => drawWord(random() < 0.4 ? "common" : "pqrs"[index % 4])).join(
      " ",
    ),
  );
}

const selectAxes = async (texts, options = {}) =>
  informativeAxes(await buildSpace(texts, { dimensions: 10, k: 10, ...options }));

test("the worked examples open on dimensions 1 and 2 at every k", async () => {
  for (const id of ["nine-titles", "cosmonauts"] as const) {
    const space = await buildWorkedExample(id);
    for (let k = 2; k <= space.dimensions; k++) {
      expect(informativeAxes(space.with({ k }))).toEqual({ x: 1, y: 2, passedOver: [] });
    }
  }
});

test("a real corpus skips dimension 1, unless k leaves no choice", async () => {
  const passedOver = [{ dimension: 1, flaw: "common to all" }];
  expect(await selectAxes(createTopicTexts())).toEqual({ x: 2, y: 3, passedOver });
  expect(await selectAxes(createTopicTexts(), { k: 2 })).toEqual({ x: 1, y: 2, passedOver: [] });
  expect(await selectAxes(createTopicTexts(), { k: 1 })).toEqual({ x: 1, passedOver: [] });
});

test("a dimension that two long documents dominate is skipped", async () => {
  const outlierText = `common1 common2 ${"lorem ".repeat(14)}`;
  const axes = await selectAxes([...createTopicTexts(), outlierText, outlierText], {
    weighting: "raw",
  });
  expect(axes).toMatchObject({ x: 3, y: 4, passedOver: [{}, { dimension: 2, flaw: "outliers" }] });
});

test("the dimension of a disconnected component is skipped, as is the main component's first", async () => {
  const disconnectedTexts = Array.from({ length: 70 }, () => "uno dos");
  const { x, y, passedOver } = await selectAxes([...createTopicTexts(), ...disconnectedTexts]);
  expect([x, y]).toEqual([3, 4]);
  expect(passedOver.map(({ flaw }) => flaw)).toEqual(["one part", "one-sided"]);
});

test("a few sentences on two unrelated topics get an axis for each", async () => {
  const pets = ["cat dog", "cat dog mouse", "cat mouse", "dog bone"];
  const texts = [...pets, "bank loan", "bank shares"];
  const space = await buildSpace(texts, { k: 5 });
  const { x, y } = informativeAxes(space);
  for (const text of texts) {
    const vector = space.vector(text)!;
    expect(Math.hypot(vector[x - 1], vector[y! - 1])).toBeGreaterThan(0.01);
  }
});

test("a dimension that the length correction removes is not an axis", async () => {
  const space = await buildWorkedExample("nine-titles", { k: 3, lengthRemedy: "drop-first" });
  expect(informativeAxes(space)).toMatchObject({ x: 2, y: 3 });
});
