import { useState } from "react";
import { shallow } from "zustand/shallow";
import type { Item } from "../../state/schema.ts";
import { useQuery } from "../../state/use-query.ts";
import { getNameAt, findNameRow, type NameList } from "../../runtime/shared/name-list.ts";
import type { Points, PointSet } from "../../runtime/shared/points.ts";
import type { LegendEntry } from "./legend.tsx";

/** A palette, a palette index for each row, and the legend. */
export interface Coloring {
  /** CSS colors. */
  colors: string[];
  indices: Uint8Array;
  legend: LegendEntry[];
}

interface Style {
  coloring?: Coloring;
  /** For each row, 1 if it is drawn normally and 0 if it is dimmed. */
  mask?: Uint8Array;
}

export type Styling = Partial<Record<Item["kind"], Style>>;

export interface Layer extends PointSet, Style {
  ids: NameList;
}

/** One point of a layer. */
export interface PointRef {
  layer: Layer;
  row: number;
}

/** Joins `points` with their ids. The previous layers remain until both have loaded. */
export function useLayers(points: Points, styling?: Styling): Layer[] {
  const names = useQuery("map", "getPointNames", {}, { dependsOn: "model" });
  const [last, setLast] = useState<Layer[]>([]);
  if (names?.modelId !== points.modelId) return last;
  const layers = points.sets.map((set) => {
    const layer = { ...set, ...styling?.[set.kind], ids: names[set.kind] };
    // An unchanged layer keeps its identity, so it is not repainted.
    return last.find((old) => shallow(old, layer)) ?? layer;
  });
  if (shallow(layers, last)) return last;
  setLast(layers);
  return layers;
}

export function getPointItem({ layer, row }: PointRef): Item {
  return { kind: layer.kind, id: getNameAt(layer.ids, row) };
}

export function getPointColor({ layer: { coloring }, row }: PointRef): string | undefined {
  return coloring?.colors[coloring.indices[row]];
}

export function getPointKey({ layer, row }: PointRef): string {
  return `${layer.kind} ${row}`;
}

/** Returns the points of `items`, omitting those without coordinates. */
export function findPoints(layers: Layer[], items: Item[]): PointRef[] {
  return items.flatMap(({ kind, id }) => {
    const layer = layers.find((candidate) => candidate.kind === kind);
    const row = layer ? findNameRow(layer.ids, id) : -1;
    return layer && row >= 0 && !Number.isNaN(layer.x[row]) ? [{ layer, row }] : [];
  });
}
