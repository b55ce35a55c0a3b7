import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { closeTo, buildWorkedExample } from "../../testing/worked-examples.ts";
import { compareRows } from "./compare-rows.ts";

test("at k = 2, human correlates positively with user and negatively with minors", async () => {
  const space = await buildWorkedExample("nine-titles");
  const user = compareRows(space, "human", "user")!;
  const minors = compareRows(space, "human", "minors")!;
  expect([user.sharedDocuments, user.before.cosine]).toEqual([0, 0]);
  expect(user.rebuilt[1].cosine).toBeCloseTo(0.8878, 4);
  expect([user, minors].flatMap((x) => [x.before.correlation, x.rebuilt[1].correlation])).toEqual(
    closeTo([-0.378, 0.939, -0.286, -0.831], 3),
  );
});

test.each(["default", "tf-idf"])("at full rank the rows are those of A, under %s", async (name) => {
  const space = await buildWorkedExample("nine-titles", { weighting: name });
  const { sharedDocuments, before, rebuilt } = compareRows(space, "system", "eps")!;
  expect(sharedDocuments).toBe(2);
  expect([rebuilt[8].cosine, rebuilt[8].correlation]).toEqual(
    closeTo([before.cosine!, before.correlation!], 5),
  );
});

test("a zero row has no cosine, a constant row no correlation, and an unknown word no row", async () => {
  const disconnectedSpace = await buildSpace(["fig fig plum", "fig plum", "lime"], {
    weighting: "raw",
  });
  const { rebuilt } = compareRows(disconnectedSpace, "fig", "lime")!;
  expect(rebuilt[0]).toEqual({});
  expect(rebuilt[1].cosine).toBeCloseTo(0, 5);
  expect(compareRows(disconnectedSpace, "fig", "zebra")).toBeUndefined();

  const constantRowSpace = await buildSpace(["fig plum", "fig"], { weighting: "raw" });
  expect(compareRows(constantRowSpace, "fig", "plum")!.before).toEqual({
    cosine: expect.closeTo(Math.SQRT1_2, 6),
  });
});
