import * as v from "valibot";

const projectSchema = v.looseObject({
  inputs: v.looseObject({
    "map.filters": v.array(v.object({ field: v.string(), kept: v.array(v.string()) })),
  }),
});

const DAY_MS = 86_400_000;
const DATE_LABEL = /^(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d:\d\d))?$/;
const NUMBER_LABEL = /^[-−]?\d+(?:\.\d+)?(?:e[-−+]\d+)?$/;

/**
 * Version 1 stored a Map filter as bin labels, such as "1990–1994". Version 2 filters a number or a
 * date by `range`, its minimum and maximum value. The field's type is not stored, and a category can
 * be named "18–24", so `kept` stays beside `range` and the Map reads the one that fits the field.
 */
export function migrateMapFilters(project: unknown): unknown {
  if (!v.is(projectSchema, project)) return project;
  const filters = project.inputs["map.filters"].map((filter) => {
    const bounds = filter.kept.flatMap((label) => label.split(/ to |–/)).flatMap(parseBounds);
    if (bounds.length === 0 || bounds.some(Number.isNaN)) return filter;
    bounds.sort((a, b) => a - b);
    return { ...filter, range: [bounds[0], bounds.at(-1)] };
  });
  return { ...project, inputs: { ...project.inputs, "map.filters": filters } };
}

/** Returns the extreme values that one end of a bin label covers. Dates are UTC epoch milliseconds. */
function parseBounds(label: string): number[] {
  if (NUMBER_LABEL.test(label)) return [Number(label.replaceAll("−", "-"))];
  const [, day, time] = DATE_LABEL.exec(label) ?? [];
  if (!day) return [NaN];
  const start = Date.parse(`${day}T${time ?? "00:00:00"}Z`);
  return time ? [start] : [start, start + DAY_MS - 1];
}
