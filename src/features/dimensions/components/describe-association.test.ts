import { expect, test } from "vitest";
import { describeAssociation } from "./describe-association.ts";

const covariate = {
  name: "year",
  isTestable: true,
  observationCount: 200,
  associatedDimensions: [2, 3],
  associations: [
    { explained: 0.6, correlation: 0.78, pValue: 0.4, isSignificant: false },
    { explained: 0.25, correlation: -0.5, pValue: 1e-9, isSignificant: true },
    { explained: 0.003, correlation: 0.06, pValue: 0.021, isSignificant: true },
    { explained: 0.9, correlation: 0.95, isSignificant: false },
  ],
};

test.each([
  [1, "It is not significantly associated with “year”; dimension 2"],
  [2, "most associated with “year” (adjusted R² = 0.25, r = −0.50, corrected p < 0.001)"],
  [3, "very weakly associated with “year” (adjusted R² < 0.01, r = 0.06, corrected p = 0.021)"],
  [4, "It is past k = 3, so it is not tested"],
])("the sentence for dimension %i follows its test, not its R²", (dimension, expected) => {
  expect(describeAssociation(covariate, dimension, 3)).toContain(expected);
});

test("too few texts are not reported as no association", () => {
  const unassociated = { ...covariate, associatedDimensions: [] };
  expect(describeAssociation(unassociated, 1, 3)).toContain("No dimension is associated");
  expect(
    describeAssociation({ ...unassociated, isTestable: false, observationCount: 3 }, 1, 3),
  ).toContain("too few independent texts (3)");
});
