export { getCategories } from "./categories.ts";
export { getOpposites, getOppositesTable, getSenses } from "./limitations.ts";
export { getCorrelationCurve, getRatings, getRatingsTable } from "./ratings.ts";
export { getAccuracyCurve, getTestOverview, getTestTable } from "./synonym-test.ts";
