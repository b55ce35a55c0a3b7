import {
  informativeAxes,
  MIN_RELATIVE_COORDINATE,
  SMALL_CORPUS_DOCUMENT_COUNT,
  type InformativeAxes,
} from "../../../engine/methods/dimensions/informative-axes.ts";
import { dimensionEnds, getLoadings } from "../../../engine/methods/dimensions/loadings.ts";
import {
  countHiddenDocuments,
  project,
  type Plane,
  type ProjectedText,
  type Projection,
  type Scaling,
} from "../../../engine/methods/dimensions/projection.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { NoVectorReason, Space } from "../../../engine/space/space.ts";
import { selectTopK } from "../../../engine/space/top-k.ts";
import { cosine, dot, norm, type Vector } from "../../../engine/space/vectors.ts";
import { findItems } from "../../../runtime/queries/terms.ts";
import {
  annotateText,
  getExcerpt,
  type AnnotatedText,
} from "../../../runtime/shared/annotated-text.ts";
import { getItemTermCounts, type Item } from "../../../runtime/shared/items.ts";
import {
  getItemId,
  getModelId,
  getPointNames,
  type PointSet,
} from "../../../runtime/shared/points.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";
import {
  computeJitter,
  createPlotPoints,
  getCoordinateTable,
  type PlotPoints,
} from "./plot-points.ts";

export { getMetadataColumns } from "./fields.ts";
export { summarizeSubset, getSubsetTable } from "./subset.ts";
export { prepareLayout, streamClusters, streamLayout, streamPreservation } from "./layout.ts";
export { getCustomAxesPlot, projectQueryOnAxes } from "./custom-axes.ts";
export { getCoordinateTable, getPointNames };

const NEAREST_COUNT = 10;
/** Up to this many terms or documents, all are listed with their cosines. */
const MAX_FULL_LIST_LENGTH = 12;

export interface DimensionPlot extends PlotPoints {
  plane: Plane;
  scalings: Record<Item["kind"], Scaling>;
  isSmall: boolean;
  /** The terms with the lowest and highest loadings, for x and then y. */
  poles: [string[], string[]][];
  suggested: InformativeAxes;
  /** The number of documents that have a vector, but none in this plane. */
  atOrigin: number;
}

export interface NearestItems {
  query: string;
  k: number;
  marked: AnnotatedText;
  noVectorReason?: NoVectorReason;
  /** Set when the query is an `@id` that names no document. */
  missingId?: string;
  documents: { id: string; cosine?: number; excerpt: string; sharesTerm: boolean }[];
  terms: { term: string; cosine: number }[];
}

export interface QueryProjection extends ProjectedText {
  query: string;
  k: number;
  plane: Plane;
  length: number;
  /** The item that the query is compared with. */
  other?: {
    item: Item;
    position: ProjectedText["at"];
    length: number;
    dot: number;
    cosine: number;
    /** Missing when either lies at the plane's origin. */
    cosineInPlane?: number;
  };
}

const getProjection = memoizeBySpace("k", (space, plane: Partial<Plane>) => project(space, plane), {
  getKey: ({ x, y, lengths }) => [x, y, lengths],
});

export function getDimensionPlot(space: Space, options: Partial<Plane>): DimensionPlot {
  const projection = getProjection(space, options);
  const { plane, terms, documents } = projection;
  const dimensions = getPlaneDimensions(plane);
  const [xLoadings, yLoadings = xLoadings] = dimensions.map((dimension) =>
    getLoadings(space, dimension),
  );
  const prominence = xLoadings.map((value, term) => value ** 2 + yLoadings[term] ** 2);
  const isDropped = (dimension: number): boolean =>
    dimension === 1 && space.settings.lengthRemedy === "drop-first";
  const createSet = (kind: Item["kind"], { x, y }: Projection["terms"]): PointSet => ({
    kind,
    x,
    y: plane.y ? y : computeJitter(kind, x),
  });
  const sets = [createSet("document", documents), { ...createSet("term", terms), prominence }];
  const axes = dimensions.map((dimension) => `Dimension ${dimension}`);
  return {
    ...createPlotPoints(space, sets, axes),
    plane,
    scalings: { term: terms.scaling, document: documents.scaling },
    isSmall: space.documents.length <= SMALL_CORPUS_DOCUMENT_COUNT,

    poles: dimensions.map((dimension) =>
      isDropped(dimension) ? [[], []] : dimensionEnds(space, { dimension }),
    ),
    suggested: informativeAxes(space),
    atOrigin: countHiddenDocuments(space, projection).atOrigin,
  };
}

/** Returns the two most frequent of the top-loading terms of the first informative dimension. */
export function getDefaultMapQuery(space: Space): string {
  const { x } = informativeAxes(space.with({ k: undefined }));
  const [, terms] = dimensionEnds(space, { dimension: x, limit: 8 });
  const { documentFrequencies } = space.model.counts.vocabulary;
  const frequencies = terms.map((term) => documentFrequencies[space.lexicon.findTerm(term)!]);
  return selectTopK(frequencies, 2)
    .map((index) => terms[index])
    .join(" ");
}

/** The terms and documents named like `text`. After "@", only documents. */
export function findMatches(space: Space, { text }: { text: string }): Item[] {
  const { item, missingId } = resolveTextInput(space, text);
  const id = item?.kind === "document" ? item.id : missingId;
  if (id === undefined) return findItems(space, { text });
  return findItems(space, { text: id }).filter(({ kind }) => kind === "document");
}

/** Finds the nearest documents and terms in all k dimensions, independently of the plotted axes. */
export function findNearest(space: Space, { query }: { query: string }): NearestItems {
  const getLimit = ({ length }: readonly unknown[]): number =>
    length <= MAX_FULL_LIST_LENGTH ? length : NEAREST_COUNT;
  const { content, item, missingId } = resolveTextInput(space, query);
  const documentId = item?.kind === "document" ? item.id : undefined;
  const noVectorReason = space.whyNoVector(content);
  const vector = space.vector(content) ?? "";
  const limit = getLimit(space.documents);
  const candidates: { id: string; cosine?: number }[] = space.search(vector, { limit: limit + 1 });
  if (!noVectorReason && space.documents.length <= MAX_FULL_LIST_LENGTH) {
    const unranked = space.documents.filter(({ id }) => !candidates.some((hit) => hit.id === id));
    candidates.push(...unranked);
  }
  // A document is trivially its own nearest.
  const hits = candidates.filter(({ id }) => id !== documentId).slice(0, limit);
  const termCounts = typeof content === "string" ? space.lexicon.countTerms(content) : content;
  return {
    query,
    k: space.k,
    marked: annotateText(space, (documentId ?? missingId) === undefined ? query : ""),
    noVectorReason,
    missingId,
    documents: hits.map(({ id, cosine }) => {
      const index = space.getDocumentIndex(id)!;
      const terms = [...space.getDocumentTermCounts(index).keys()];
      const excerpt = getExcerpt(space.documents[index].text, 130);
      return { id, cosine, excerpt, sharesTerm: terms.some((term) => termCounts.has(term)) };
    }),
    terms: space.neighbors(documentId === undefined && !noVectorReason ? query : vector, {
      limit: getLimit(space.terms),
    }),
  };
}

export interface Neighborhood {
  modelId: number;
  k: number;
  subject: Item | string;
  /** The subject's row, if it is a term or a document. */
  row?: number;
  /** By descending cosine. */
  neighbors: (Item & { row: number })[];
}

/** Finds the terms or documents nearest to an item or a text in k dimensions. */
export function findNeighbors(
  space: Space,
  { subject, kind }: { subject: Item | string; kind: Item["kind"] },
): Neighborhood | undefined {
  const resolved = typeof subject === "string" ? resolveTextInput(space, subject) : undefined;
  const typedDocument = resolved?.item?.kind === "document" ? resolved.item : undefined;
  const item = typeof subject === "string" ? typedDocument : subject;
  const vector = space.vector((item ? getItemTermCounts(space, item) : resolved?.content) ?? "");
  if (!vector) return undefined;
  const row =
    item &&
    (item.kind === "term" ? space.lexicon.findTerm(item.id) : space.getDocumentIndex(item.id));
  const cosines = (kind === "term" ? space.wordTable : space.documentTable).getCosines(vector);
  const rows = selectTopK(cosines, NEAREST_COUNT, (other) => item?.kind !== kind || other !== row);
  const neighbors = rows.map((other) => ({ kind, id: getItemId(space, kind, other), row: other }));
  return { modelId: getModelId(space), k: space.k, subject: item ?? subject, row, neighbors };
}

/** Returns the query's position, and its cosine with the first of `targets` that has a vector. */
export function projectQuery(
  space: Space,
  { query, targets, ...options }: Partial<Plane> & { query: string; targets: Item[] },
): QueryProjection | undefined {
  const { content, item: typedItem } = resolveTextInput(space, query);
  const vector = space.vector(content);
  if (!vector) return undefined;
  const { plane, place: projectText } = getProjection(space, options);
  const folded = projectText(content, typedItem?.kind === "document" ? "document" : undefined)!;
  const queryProjection = { query, k: space.k, plane, ...folded, length: norm(vector) };
  const projectToPlane = (fullVector: Vector): number[] | undefined => {
    const part = getPlaneDimensions(plane).map((dimension) => fullVector[dimension - 1]);
    return norm(part) > MIN_RELATIVE_COORDINATE * norm(fullVector) ? part : undefined;
  };
  for (const item of targets) {
    const termCounts = getItemTermCounts(space, item) ?? "";
    const itemVector = space.vector(termCounts);
    if (!itemVector) continue;
    const other = {
      item,
      position: projectText(termCounts, item.kind === "document" ? "document" : undefined)!.at,
      length: norm(itemVector),
      dot: dot(vector, itemVector),
      cosine: cosine(vector, itemVector)!,
      cosineInPlane: cosine(projectToPlane(vector), projectToPlane(itemVector)),
    };
    return { ...queryProjection, other };
  }
  return queryProjection;
}

export function getDocumentExcerpt(
  space: Space,
  { id }: { id: string },
): { id: string; text: string } {
  const index = space.getDocumentIndex(id);
  return { id, text: index === undefined ? "" : getExcerpt(space.documents[index].text, 200) };
}

function getPlaneDimensions({ x, y }: Plane): number[] {
  return y ? [x, y] : [x];
}
