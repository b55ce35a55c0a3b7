import type { ExampleId } from "../../../examples/examples.ts";
import { createStateValues } from "../../../state/state-field.ts";
import { compareState } from "../../compare/definition.ts";
import { mapState } from "../../map/definition.ts";
import { matrixState } from "../../matrix/definition.ts";
import { searchState } from "../../search/definition.ts";
import type { Scene } from "./lesson.ts";

// Scenes that several lessons use.

export const MEASURES_FIGURE = "Six measures";

export const titlesScene: Scene = {
  example: "nine-titles",
  view: "corpus",
  highlights: ["Documents"],
};

const MATRIX_TITLES = {
  counts: "Counts",
  weighted: "Weighted",
  rebuilt: /^Rank-\d+ reconstruction/,
};

/** The Matrix view of the nine titles. `[term, document]` selects one cell. */
export function createMatrixScene(
  show: keyof typeof MATRIX_TITLES,
  [term, document]: string[] = [],
): Scene {
  const cell = { term, document, selection: "null" };
  const state = createStateValues(matrixState, term ? { show, cell } : { show });
  return { example: "nine-titles", view: "matrix", ...state, highlights: [MATRIX_TITLES[show]] };
}

export const humanAndUserScene: Scene = {
  ...createMatrixScene("counts"),
  selection: ["human", "user"].map((id) => ({ kind: "term", id })),
};

/** The Compare view. By default, it highlights only the two text fields. */
export function createCompareScene(
  example: ExampleId,
  [a, b]: readonly string[],
  highlights: Scene["highlights"] = ["Text A", "Text B"],
): Scene {
  const state = createStateValues(compareState, { a, b, synonyms: "" });
  return { example, view: "compare", ...state, highlights };
}

/** The Compare view of two texts in the nine titles, highlighting the similarity measures. */
export function createMeasuresScene(a: string, b: string): Scene {
  return createCompareScene("nine-titles", [a, b], [MEASURES_FIGURE]);
}

export function createMapScene(query: string): Scene {
  const state = createStateValues(mapState, { query });
  return { example: "nine-titles", view: "map", ...state, highlights: ["Terms and documents"] };
}

/** The minimum document frequency of the terms that Search lists on a large corpus. */
export const MIN_DOCUMENT_FREQUENCY = 5;

export function createTermSearchScene(query: string): Scene {
  const values = { mode: "terms", min: MIN_DOCUMENT_FREQUENCY, query } as const;
  const state = createStateValues(searchState, values);
  return { example: "state-of-the-union", view: "search", ...state, highlights: ["Nearest terms"] };
}
