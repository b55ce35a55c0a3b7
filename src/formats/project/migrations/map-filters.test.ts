import { expect, test } from "vitest";
import { migrate } from "../versions.ts";

const createProject = (filter) => ({
  title: "Talks",
  inputs: { "map.query": "war", "map.filters": [{ field: "field", ...filter }] },
});

test.each([
  [
    ["1990–1994", "1995", "1996–2001"],
    [1990, 2001],
  ],
  [
    ["−5.5 to −2", "−1 to 1e−7"],
    [-5.5, 1e-7],
  ],
  [
    ["2020-01-03 to 2020-01-31", "2020-02-01"],
    [Date.UTC(2020, 0, 3), Date.UTC(2020, 1, 2) - 1],
  ],
  [
    ["2020-01-03 09:00:00 to 2020-01-03 11:30:05"],
    [Date.UTC(2020, 0, 3, 9), Date.UTC(2020, 0, 3, 11, 30, 5)],
  ],
])("the version 1 bin labels %j become a range of values", (retained, range) => {
  expect(migrate("work", createProject({ kept: retained }), 1)).toEqual(
    createProject({ kept: retained, range }),
  );
});

test("category filters, other inputs and version 2 projects are unchanged", () => {
  const categories = createProject({ kept: ["law", "1990", ""] });
  expect(migrate("work", categories, 1)).toEqual(categories);
  expect(migrate("work", { inputs: { "map.filters": 3 } }, 1)).toEqual({
    inputs: { "map.filters": 3 },
  });
  expect(migrate("work", createProject({ kept: ["1990"] }), 2)).toEqual(
    createProject({ kept: ["1990"] }),
  );
});
