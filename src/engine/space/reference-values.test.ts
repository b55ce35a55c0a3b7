import { describe, expect, test } from "vitest";
import { buildWorkedExample, closeTo } from "../testing/worked-examples.ts";

// The expected values were computed with NumPy in float64.

describe("the nine titles", () => {
  test("give the 12 terms of Deerwester et al. through ordinary settings", async () => {
    const { terms } = await buildWorkedExample("nine-titles");
    expect(terms.join(" ")).toBe(
      "computer eps graph human interface minors response survey system time trees user",
    );
  });

  test("have the published singular values", async () => {
    const { singularValues } = await buildWorkedExample("nine-titles");
    expect(singularValues).toEqual(
      closeTo([3.3409, 2.5417, 2.3539, 1.6445, 1.5048, 1.3064, 0.8459, 0.5601, 0.3637]),
    );
  });

  test("bring human and user together at k = 2", async () => {
    const space = await buildWorkedExample("nine-titles");
    expect(space.similarity("human", "user")).toBeCloseTo(0.8179, 4);
    expect(space.with({ method: "context" }).similarity("human", "user")).toBeCloseTo(0.8878, 4);
  });

  test("are not keyword matching at full rank, which is below the number of terms", async () => {
    const space = await buildWorkedExample("nine-titles", { k: 9 });
    expect(space.similarity("human", "user")).toBeCloseTo(-0.3237, 4);
    expect(space.with({ method: "context" }).similarity("human", "user")).toBeCloseTo(0, 6);
  });

  test("answer the query “human computer”", async () => {
    const space = await buildWorkedExample("nine-titles");
    const getCosines = (searchedSpace) =>
      searchedSpace
        .search("human computer")
        .toSorted((a, b) => a.id.localeCompare(b.id))
        .map(({ cosine }) => cosine);
    expect(getCosines(space)).toEqual(
      closeTo([0.9981, 0.9375, 0.9984, 0.9866, 0.9076, -0.1242, -0.1064, -0.0988, 0.05]),
    );
    expect(getCosines(space.with({ method: "document" }))[8]).toBeCloseTo(-0.0433, 4);
    expect(space.search("human computer", { limit: 2 }).map(({ id }) => id)).toEqual(["c3", "c1"]);
  });

  test("list a word's neighbours without the word itself", async () => {
    const space = await buildWorkedExample("nine-titles");
    expect(space.neighbors("Human", { limit: 4 }).map(({ term }) => term)).toEqual([
      "eps",
      "interface",
      "system",
      "user",
    ]);
  });
});

describe("the cosmonauts", () => {
  test("have the lecture's singular values", async () => {
    const { singularValues } = await buildWorkedExample("cosmonauts");
    expect(singularValues).toEqual(closeTo([2.1625, 1.5944, 1.2753, 1, 0.3939]));
  });

  test("have the lecture's U, but for its misprint and the signs of whole columns", async () => {
    const space = await buildWorkedExample("cosmonauts", { k: 5 });
    const getRow = (term) => [...space.vector(term)];
    expect(getRow("cosmonaut")).toEqual(closeTo([0.44, -0.3, -0.57, -0.58, 0.25], 2));
    expect(getRow("astronaut")).toEqual(closeTo([0.13, -0.33, 0.59, 0, 0.73], 2));
    expect(getRow("car")).toEqual(closeTo([0.7, 0.35, -0.15, 0.58, 0.16], 2));
  });

  test("are keyword matching at full rank, which equals the number of terms", async () => {
    const space = await buildWorkedExample("cosmonauts", { k: 5 });
    expect(space.similarity("cosmonaut", "astronaut")).toBeCloseTo(0, 6);
    expect(space.similarity("cosmonaut moon", "astronaut moon")).toBeCloseTo(0.5, 6);
  });
});
