import {
  createDocumentBlock,
  createTermBlock,
  getFullBlock,
  joinBlocks,
  sortBlock,
  topicBlocks,
  type SortOrder,
} from "../../../engine/methods/matrix/blocks.ts";
import { matrixCells, type Block, type MatrixKind } from "../../../engine/methods/matrix/cells.ts";
import { memoizeBySpace } from "../../../engine/space/memoize-by-space.ts";
import type { Space } from "../../../engine/space/space.ts";
import { toCsv } from "../../../formats/export/csv.ts";
import type { CellId } from "../../../runtime/queries/cells.ts";
import type { Item } from "../../../runtime/shared/items.ts";

export type MatrixOrder = SortOrder | "topic";

/** The size of one block on the excerpt's diagonal. */
interface Section {
  rows: number;
  columns: number;
  /** The selected item that it was added for. Undefined for a topic block. */
  addedFor?: Item;
}

type ExcerptBlock = Block & Pick<Section, "addedFor">;

export interface MatrixExcerpt {
  k: number;
  /** The size of the whole matrix. */
  size: { terms: number; documents: number; nonzeroCount: number };
  isWhole: boolean;
  terms: string[];
  documents: string[];
  sections: Section[];
  cells: Record<MatrixKind, Float64Array[]>;
  /** The zero cell with the largest reconstructed value, unless all are negligible. */
  maxImputedCell?: CellId & { value: number };
}

const MAX_ADDED_ITEMS = 4;
/** The number of documents added with a term, and of terms added with a document. */
const RELATED_ITEM_COUNT = 5;
/** A reconstructed value below this fraction of the largest weight is negligible. */
const MIN_RELATIVE_VALUE = 0.02;
const CELLS_PER_CHUNK = 40_000;

const getTopicBlocks = memoizeBySpace("model", selectTopicBlocks, { maxEntries: 5 });

/** Returns up to `size` rows and columns, followed by a block for each missing requested item. */
export function getMatrixExcerpt(
  space: Space,
  { size, order, requestedItems }: { size: number; order: MatrixOrder; requestedItems: Item[] },
): MatrixExcerpt {
  const isWhole = Math.max(space.terms.length, space.documents.length) <= size;
  let baseBlocks =
    isWhole && order !== "topic" ? [getFullBlock(space)] : getTopicBlocks(space, size);
  if (order !== "topic") baseBlocks = [sortBlock(space, joinBlocks(baseBlocks), order)];
  const blocks = appendItemBlocks(space, baseBlocks, requestedItems);
  const block = joinBlocks(blocks);

  const { rows, columns, values } = space.model.counts.matrix;
  const excerpt = {
    k: space.k,
    size: { terms: rows, documents: columns, nonzeroCount: values.length },
    isWhole,
    terms: block.terms.map((term) => space.terms[term]),
    documents: block.documents.map((column) => space.documents[column].id),
    sections: blocks.map(({ terms, documents, addedFor }) => ({
      rows: terms.length,
      columns: documents.length,
      addedFor,
    })),
    cells: matrixCells(space, block),
  };
  return { ...excerpt, maxImputedCell: findMaxImputedCell(excerpt) };
}

/** Yields a CSV file of every non-zero cell's count and weight, in chunks of whole columns. */
export async function* streamNonzeroCells(space: Space): AsyncGenerator<string> {
  const { columnStarts, rowIndices, values } = space.model.counts.matrix;
  const weights = space.model.weights.matrix.values;
  for (let column = 0; column < space.documents.length;) {
    const isFirstChunk = column === 0;
    const rows = [];
    for (; column < space.documents.length && rows.length < CELLS_PER_CHUNK; column++) {
      const { id } = space.documents[column];
      for (let entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
        rows.push([space.terms[rowIndices[entry]], id, values[entry], weights[entry]]);
      }
    }
    const csv = toCsv({ columns: ["term", "document", "count", "weighted"], rows });
    yield isFirstChunk ? csv : csv.slice(csv.indexOf("\n") + 1);
  }
}

function selectTopicBlocks(space: Space, size: number): Block[] {
  const shorterSide = Math.min(size, space.terms.length, space.documents.length);
  const blocks = Math.max(2, Math.round(Math.sqrt(shorterSide)));
  return topicBlocks(space, { terms: size, documents: size, blocks });
}

function appendItemBlocks(space: Space, baseBlocks: Block[], items: Item[]): ExcerptBlock[] {
  const blocks: ExcerptBlock[] = [];
  for (const item of items) {
    const visible = joinBlocks([...baseBlocks, ...blocks]);
    const isTerm = item.kind === "term";
    const index = isTerm ? space.lexicon.findTerm(item.id) : space.getDocumentIndex(item.id);
    const visibleIndices = isTerm ? visible.terms : visible.documents;
    if (index === undefined || visibleIndices.includes(index)) continue;
    const createBlock = isTerm ? createTermBlock : createDocumentBlock;
    blocks.push({ ...createBlock(space, index, visible, RELATED_ITEM_COUNT), addedFor: item });
  }
  return [...baseBlocks, ...blocks.slice(-MAX_ADDED_ITEMS)];
}

function findMaxImputedCell(excerpt: MatrixExcerpt): MatrixExcerpt["maxImputedCell"] {
  const { terms, documents, cells } = excerpt;
  let best: MatrixExcerpt["maxImputedCell"];
  let threshold = MIN_RELATIVE_VALUE * Math.max(...cells.weighted.map((row) => Math.max(...row)));
  cells.rebuilt.forEach((row, i) =>
    row.forEach((value, j) => {
      if (value <= threshold || cells.counts[i][j] !== 0) return;
      best = { term: terms[i], document: documents[j], value };
      // The margin makes the first cell win ties that differ only by rounding error.
      threshold = value * (1 + 1e-5);
    }),
  );
  return best;
}
