import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("the built package works under its name in plain Node", () => {
  const program = `
    import { readCorpus, buildSpace, toMatrixMarket, lengthEffect, coverage } from "lsa-explorer";
    const bytes = new TextEncoder().encode("id,text\\na,x y\\nb,x y\\nc,z w\\n");
    const { documents } = await readCorpus([{ name: "talks.csv", bytes }]);
    const space = await buildSpace(documents, { dimensions: 20, weighting: "raw", stemming: "english" });
    console.log(JSON.stringify({
      terms: space.terms,
      singularValues: space.singularValues,
      similarity: space.similarity("x", "y"),
      hit: space.search("z", { limit: 1 }),
      neighbour: space.neighbors("z", { limit: 1 }),
      size: toMatrixMarket(space).split("\\n")[1],
      cells: lengthEffect(space, { sizes: [1, 64], sampler: "frequency" }).mean.flat().length,
      coverage: coverage(space, "x z", ["y", "w"]).map((turn) => turn.coverage),
    }));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", program]);
  const near = (value) => expect.closeTo(value, 5);
  expect(JSON.parse(String(printed))).toEqual({
    terms: ["w", "x", "y", "z"],
    singularValues: [near(2), near(Math.SQRT2)],
    similarity: near(1),
    hit: [{ id: "c", cosine: near(1) }],
    neighbour: [{ term: "w", cosine: near(1) }],
    size: "4 3 6",
    cells: 4,
    coverage: [near(Math.SQRT1_2), near(1)],
  });
});
