import { expect, test } from "vitest";
import { createRandom } from "../random.ts";
import { getQuantile, selectQuantiles } from "./distribution.ts";

test.each([1, 2, 3, 10, 5000])(
  "the quantiles of %i values with ties are those of a sort",
  (length) => {
    const random = createRandom(length);
    const values = new Float64Array(length).map(() => Math.round(900 * random()) - 450);
    const fractions = [0, 0.05, 0.25, 0.75, 0.95, 1];
    const sorted = values.toSorted();
    expect(selectQuantiles(values, fractions)).toEqual(
      fractions.map((fraction) => getQuantile({ values: sorted }, fraction)),
    );
  },
);
