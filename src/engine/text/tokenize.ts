import type { Checkpoint } from "../job.ts";
import { forEachChunk, scaleCheckpoint } from "../linalg/chunks.ts";
import { ChunkTable } from "./chunk-table.ts";
import type { CorpusDocument } from "./document.ts";
import { isOneWord, splitWords, truncateWord } from "./words.ts";

/** The unfiltered token stream of a corpus, so that no setting requires retokenizing. */
export interface Tokens {
  /** The distinct words, case preserved. */
  words: string[];
  /** Indices into `words`, in reading order. */
  stream: Int32Array;
  /** Document j spans `stream` from `documentStarts[j]` up to `documentStarts[j + 1]`. */
  documentStarts: Int32Array;
  /** Each token's count. Set only for an imported matrix, whose words are its row labels. */
  amounts?: Float64Array;
}

/** A sentinel chunk after each document, so that documents can be encoded in batches. */
const END_MARK = "\u007f";
const DOCUMENTS_PER_CHECKPOINT = 64;

export function tokenizeDocuments(
  documents: CorpusDocument[],
  checkpoint: Checkpoint,
): Promise<Tokens> {
  const isMatrix = documents.some(({ termCounts }) => termCounts);
  return (isMatrix ? tokenizeMatrix : tokenizeTexts)(documents, checkpoint);
}

/** Whether stored tokens predate `MAX_WORD_LENGTH` and violate it, so that they must be rebuilt. */
export function hasUntruncatedWords({ words, amounts }: Tokens): boolean {
  return !amounts && words.some((word) => truncateWord(word) !== word);
}

/** Calls `splitWords` only once per distinct chunk. */
async function tokenizeTexts(documents: CorpusDocument[], checkpoint: Checkpoint): Promise<Tokens> {
  const table = new ChunkTable();
  table.startList(documents.reduce((sum, { text }) => sum + (text.length >> 1) + 2, 0));
  for (let from = 0; from < documents.length; from += DOCUMENTS_PER_CHECKPOINT) {
    const batch = documents.slice(from, from + DOCUMENTS_PER_CHECKPOINT);
    const texts = batch.map(({ text }) =>
      text.includes(END_MARK) ? text.replaceAll(END_MARK, " ") : text,
    );
    table.add([...texts, ""].join(` ${END_MARK} `));
    await checkpoint((0.5 * from) / documents.length);
  }
  const getChunkIds = table.endList();
  const chunkWords = await splitChunks(table, scaleCheckpoint(checkpoint, 0.5, 1));
  const documentStarts = new Int32Array(documents.length + 1);
  findDocumentStarts(documentStarts, getChunkIds(), chunkWords);
  const stream = new Int32Array(documentStarts[documents.length]);
  writeTokenStream(stream, getChunkIds(), chunkWords);
  return { words: chunkWords.words, stream, documentStarts };
}

/** The words of every distinct chunk. */
interface ChunkWords {
  words: string[];
  /** By chunk id: the word index of a one-word chunk, or ~i for the ith compound chunk. */
  codes: Int32Array;
  /** Compound chunk i has the words in `parts` from `partStarts[i]` to `partStarts[i + 1]`. */
  parts: Int32Array;
  partStarts: Int32Array;
  endCode: number;
}

async function splitChunks(table: ChunkTable, checkpoint: Checkpoint): Promise<ChunkWords> {
  const chunks = table.takeChunks();
  const codes = new Int32Array(chunks.length);
  const partTexts: string[] = [];
  const partStarts = [0];
  await forEachChunk(chunks.length, checkpoint, (from, to) => {
    for (let chunk = from; chunk < to; chunk++) {
      if (isOneWord(chunks[chunk])) continue;
      for (const word of splitWords(chunks[chunk])) partTexts.push(word);
      codes[chunk] = ~(partStarts.length - 1);
      partStarts.push(partTexts.length);
    }
  });
  // A word contains no separator, so it is one chunk and the table can intern it.
  table.startList(partTexts.length);
  table.add(partTexts.join(" "));
  const parts = table.endList()();
  const texts = chunks.concat(table.takeChunks());

  const words: string[] = [];
  const wordOfText = new Int32Array(texts.length).fill(-1);
  const internWord = (text: number): number =>
    wordOfText[text] >= 0 ? wordOfText[text] : (wordOfText[text] = words.push(texts[text]) - 1);
  for (let chunk = 0; chunk < codes.length; chunk++) {
    const compoundIndex = ~codes[chunk];
    if (compoundIndex < 0) codes[chunk] = internWord(chunk);
    else
      for (let offset = partStarts[compoundIndex]; offset < partStarts[compoundIndex + 1]; offset++)
        parts[offset] = internWord(parts[offset]);
  }
  const endCode = codes[chunks.indexOf(END_MARK)];
  return { words, codes, parts, partStarts: new Int32Array(partStarts), endCode };
}

function findDocumentStarts(starts: Int32Array, chunks: Int32Array, chunkWords: ChunkWords): void {
  const { codes, partStarts, endCode } = chunkWords;
  for (let offset = 0, extraTokenCount = 0, document = 0; offset < chunks.length; offset++) {
    const code = codes[chunks[offset]];
    if (code >= 0) continue;
    extraTokenCount += partStarts[~code + 1] - partStarts[~code] - 1;
    if (code === endCode) starts[++document] = offset + 1 + extraTokenCount;
  }
}

function writeTokenStream(stream: Int32Array, chunks: Int32Array, chunkWords: ChunkWords): void {
  const { codes, parts, partStarts } = chunkWords;
  for (let offset = 0, next = 0; offset < chunks.length; offset++) {
    const code = codes[chunks[offset]];
    if (code >= 0) stream[next++] = code;
    else
      for (let part = partStarts[~code]; part < partStarts[~code + 1]; part++)
        stream[next++] = parts[part];
  }
}

async function tokenizeMatrix(
  documents: CorpusDocument[],
  checkpoint: Checkpoint,
): Promise<Tokens> {
  const labels = new Map<string, number>();
  const stream: number[] = [];
  const amounts: number[] = [];
  const documentStarts = new Int32Array(documents.length + 1);
  for (const [index, { text, termCounts }] of documents.entries()) {
    const entries = termCounts ?? splitWords(text).map((word) => [word, 1] as const);
    for (const [label, amount] of entries) {
      if (amount === 0) continue;
      if (!labels.has(label)) labels.set(label, labels.size);
      stream.push(labels.get(label)!);
      amounts.push(amount);
    }
    documentStarts[index + 1] = stream.length;
    if (index % DOCUMENTS_PER_CHECKPOINT === 0) await checkpoint(index / documents.length);
  }
  return {
    words: [...labels.keys()],
    stream: Int32Array.from(stream),
    documentStarts,
    amounts: Float64Array.from(amounts),
  };
}
