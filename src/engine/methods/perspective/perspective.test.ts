import { Matrix, solve } from "ml-matrix";
import { describe, expect, test, vi } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample, closeTo } from "../../testing/worked-examples.ts";
import { getAxisName, getAxisVector, parseAxis, toUnitVector } from "./axis.ts";
import { computeBasisChange, interpolateBasis } from "./basis-change.ts";
import { computeCoordinateColumns } from "./coordinate-columns.ts";
import { perspective } from "./perspective.ts";

const getNames = (mix) => mix.map(({ axis }) => getAxisName(axis));
const graphTheory = { kind: "group", field: "topic", value: "graph theory" } as const;

test("the nine titles on the axes human and graph have NumPy's coordinates and cosines", async () => {
  const namedBasis = perspective(await buildWorkedExample("nine-titles"), {
    axes: ["human", "graph"],
  });
  expect(namedBasis.profile("survey")).toEqual({
    coordinates: closeTo([0.20729, 0.36864]),
    share: 1,
  });
  expect(namedBasis.cosines("survey", "user")).toMatchObject({
    before: expect.closeTo(0.70723, 4),
    after: expect.closeTo(0.86393, 4),
    restored: expect.closeTo(0.70723, 4),
  });
});

test("a text without a vector has no coordinates, and a vector of another k is rejected", async () => {
  const namedBasis = perspective(await buildWorkedExample("nine-titles"), { axes: ["human"] });
  expect([namedBasis.coordinates("zebra"), namedBasis.cosines("zebra", "user")]).toEqual([
    undefined,
    undefined,
  ]);
  expect(() => namedBasis.coordinates(new Float64Array([1, 2, 3]))).toThrow("k is 2");
});

describe("axes", () => {
  test("typing gives a term, a text or a contrast, and a hyphen is no minus", async () => {
    const space = await buildWorkedExample("nine-titles");
    const typed = [" Graph ", "graph minors", "human - graph", "human−graph minors", "human-graph"];
    expect(typed.map((entry) => getAxisName(parseAxis(space, entry)))).toEqual([
      "graph",
      "“graph minors”",
      "human − graph",
      "human − “graph minors”",
      "“human-graph”",
    ]);
  });

  test("a category is the mean of its documents at length 1", async () => {
    const space = await buildWorkedExample("nine-titles", { k: 4 });
    const members = new Matrix(
      [5, 6, 7, 8].map((index) => [...toUnitVector(space.documentVector(index)!)]),
    );
    expect([...getAxisVector(space, graphTheory)!]).toEqual(closeTo(members.mean("column"), 5));
  });

  test("an axis without a direction is rejected with the reason", async () => {
    const axes = ["zebra", "time - response", { ...graphTheory, value: "law" }, "user"];
    const namedBasis = perspective(await buildWorkedExample("nine-titles"), { axes });
    expect(namedBasis.leftOut.map(({ reason }) => reason)).toEqual([
      "no terms",
      "cancels",
      "not in the space",
    ]);
    expect(namedBasis.axes.map(getAxisName)).toEqual(["user"]);
  });

  test("a dependent axis is named with just those that it depends on", async () => {
    const axes = ["human", "time", "graph", "response", "graph - human", "trees"];
    const namedBasis = perspective(await buildWorkedExample("nine-titles", { k: 6 }), { axes });
    expect(namedBasis.axes.map(getAxisName)).toEqual(["human", "time", "graph", "trees"]);
    expect(
      namedBasis.leftOut.map((entry) => [
        entry.reason,
        "dependsOn" in entry && getNames(entry.dependsOn).sort(),
      ]),
    ).toEqual([
      ["dependent", ["time"]],
      ["dependent", ["graph", "human"]],
    ]);
  });

  test("axes past k are rejected as combinations of the first k", async () => {
    const axes = ["human", "graph", "survey"];
    const [surplus] = perspective(await buildWorkedExample("nine-titles"), { axes }).leftOut;
    expect(surplus).toMatchObject({ axis: { id: "survey" }, reason: "more than k" });
  });

  test("near dependence is found even where no two axes are close", async () => {
    const space = await buildSpace(["ash", "elm", "oak", "yew"], { weighting: "raw", k: 4 });
    expect(
      perspective(space, { axes: ["ash", "elm", "ash elm oak"] }).nearDependence(),
    ).toBeUndefined();
    // The vector 4 ash + 4 elm + oak is atan(1 / √32) from the plane of ash and elm.
    const axes = ["yew", "ash", "elm", `${"ash elm ".repeat(4)}oak`];
    const near = perspective(space, { axes }).nearDependence()!;
    expect(near.degrees).toBeCloseTo((Math.atan(1 / Math.sqrt(32)) * 180) / Math.PI, 3);
    expect([near.axis.kind, getNames(near.closeTo).sort()]).toEqual(["text", ["ash", "elm"]]);
  });
});

describe.each(["orthogonal", "standard"] as const)("with the %s completion", (completion) => {
  const axes = ["human", graphTheory, "user - trees"];

  test.each(["term", "document"] as const)(
    "every %s has the coordinates of a full solve",
    async (kind) => {
      const space = await buildWorkedExample("nine-titles", { weighting: "default", k: 6 });
      const namedBasis = perspective(space, { axes, completion });
      const named = new Matrix(namedBasis.span.vectors.map((vector) => [...vector])).transpose();
      const rows = namedBasis.basis.replaced ?? [0, 1, 2, 3, 4, 5];
      const vectors =
        kind === "term"
          ? space.terms.map((term) => [...space.vector(term)!])
          : space.documents.map(({ text }) => [...space.vector(text)!]);
      const H = new Matrix(vectors).transpose();
      const expected = solve(named.subMatrixRow(rows), H.subMatrixRow(rows), true);
      const projected = named.mmul(solve(named, H, true));
      const columns = await computeCoordinateColumns(namedBasis, { kind });
      for (const j of [0, 1, 2])
        expect([...columns.getCoordinates(j)]).toEqual(closeTo(expected.getRow(j), 5));
      const fractions = vectors.map(
        (h, row) => (Math.hypot(...projected.getColumn(row)) / Math.hypot(...h)) ** 2,
      );
      expect([...columns.getSpanFractions()]).toEqual(closeTo(fractions, 5));
    },
  );

  test.each([2, 3, 7])(
    "the interpolated basis always reconstructs the same vector at k = %i",
    async (k) => {
      const space = await buildWorkedExample("nine-titles", { k });
      const namedBasis = perspective(space, { axes, completion });
      const vector = space.vector("survey")!;
      for (const plotted of [
        [0, 1],
        [1, 0],
      ] as [number, number][]) {
        const change = computeBasisChange(namedBasis, vector, plotted);
        const [start, end] = [interpolateBasis(change, 0), interpolateBasis(change, 1)];
        expect(start.coordinates).toEqual(
          closeTo(
            start.sourceDimensions.map((x) => vector[x]),
            9,
          ),
        );
        expect(end.coordinates).toEqual(
          closeTo(
            plotted.map((j) => namedBasis.coordinates(vector)![j]),
            9,
          ),
        );
        const areas = [0, 0.25, 0.5, 0.75, 1].map((progress) => {
          const {
            axes: [u, v],
            coordinates: [a, b],
          } = interpolateBasis(change, progress);
          const sum = [0, 1].map((x) => a * u[x] + b * v[x] + progress * change.residual[x]);
          expect(sum).toEqual(
            closeTo(
              change.plane.map((x) => vector[x]),
              9,
            ),
          );
          return Math.sign(u[0] * v[1] - u[1] * v[0]);
        });
        expect(new Set(areas).size).toBe(1);
      }
    },
  );
});

test("a new axis costs one scan, and a row without a vector is marked", async () => {
  const space = await buildSpace(["ash elm", "elm oak", "oak yew ash", "the"], { k: 3 });
  await computeCoordinateColumns(perspective(space, { axes: ["ash", "elm"] }), {
    kind: "document",
  });
  const scans = vi.spyOn(space.documentTable, "getCosines");
  const namedBasis = perspective(space, { axes: ["ash", "elm", "oak"] });
  const columns = await computeCoordinateColumns(namedBasis, { kind: "document" });
  expect(scans).toHaveBeenCalledTimes(1);
  expect([...columns.getCoordinates(2)].map(Number.isNaN)).toEqual([false, false, false, true]);
});
