import { memoize } from "../../engine/cache.ts";
import type { Model } from "../../engine/space/model.ts";
import type { Space } from "../../engine/space/space.ts";
import type { Item } from "./items.ts";
import { createNameList, type NameList } from "./name-list.ts";

/** The coordinates of all terms or all documents, by row. A row whose `x` is NaN is omitted. */
export interface PointSet {
  kind: Item["kind"];
  x: Float32Array;
  y: Float32Array;
  /** The label priority, highest first. Default: the distance from the origin. */
  prominence?: Float32Array;
}

/** The data of a scatter plot. The names, up to 175,000 of them, are sent once in `PointNames`. */
export interface Points {
  modelId: number;
  /** The last is drawn on top. */
  sets: PointSet[];
}

export interface PointNames extends Record<Item["kind"], NameList> {
  /** Names and points correspond if their `modelId`s are equal. */
  modelId: number;
}

let lastModelId = 0;
const assignModelId = memoize<Model, [], number>(() => ++lastModelId, { isPinned: true });

export function getModelId({ model }: Space): number {
  return assignModelId(model);
}

export function createPoints(space: Space, sets: PointSet[]): Points {
  return { modelId: getModelId(space), sets };
}

export function getItemId(space: Space, kind: Item["kind"], row: number): string {
  return kind === "term" ? space.terms[row] : space.documents[row].id;
}

const getNameLists = memoize(({ documents, counts: { vocabulary } }: Model) => ({
  term: createNameList(vocabulary.forms.slice(0, vocabulary.termCount)),
  document: createNameList(documents.map(({ id }) => id)),
}));

export function getPointNames(space: Space): PointNames {
  return { modelId: getModelId(space), ...getNameLists(space.model) };
}
