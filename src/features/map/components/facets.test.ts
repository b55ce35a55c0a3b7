import { utcDay } from "d3";
import { expect, test } from "vitest";
import { migrate } from "../../../formats/project/versions.ts";
import { applyFilters, combineFilters, createFacet, createFilter } from "./facets.ts";

const createTestFacet = (kind, values) =>
  createFacet({ name: "field", kind, values, codes: Int32Array.from(values.keys()) });

function filterValues(kind, values, filters) {
  const mask = combineFilters(applyFilters([createTestFacet(kind, values)], filters));
  return values.filter((_, index) => !mask || mask[index]);
}

const days = utcDay.range(new Date("2020-01-01"), new Date("2021-01-01")).map(Number);
const summer = days.filter((day) => day >= Date.UTC(2020, 5) && day < Date.UTC(2020, 8));

test.each([
  ["its first day", (day) => day !== summer[0]],
  ["its last day", (day) => day !== summer.at(-1)],
  ["so many days that the bins change", (day) => day > Date.UTC(2020, 4, 10) && day < summer[80]],
  ["every day in it", (day) => !summer.includes(day)],
])("a date filter keeps its range after excluding %s", (_, isIncluded) => {
  const filters = [createFilter(createTestFacet("date", days), [5, 6, 7])];
  expect(filterValues("date", days, filters)).toEqual(summer);
  expect(filterValues("date", days.filter(isIncluded), filters)).toEqual(summer.filter(isIncluded));
});

test("a category filter keeps nothing once its category is excluded", () => {
  const filters = [createFilter(createTestFacet("category", ["a", "b", "c"]), [1])];
  expect(filterValues("category", ["a", "c"], filters)).toEqual([]);
});

test("a version 1 filter keeps the same documents, whatever the type of its field", () => {
  const project = { inputs: { "map.filters": [{ field: "field", kept: ["18–24", "25–34"] }] } };
  const filters = migrate("work", project, 1).inputs["map.filters"];
  expect(filterValues("number", [17, 18, 30, 34, 35], filters)).toEqual([18, 30, 34]);
  expect(filterValues("category", ["18–24", "20", "35+"], filters)).toEqual(["18–24"]);
});
