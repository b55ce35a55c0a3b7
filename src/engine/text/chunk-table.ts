import { WasmArena, type Address } from "../linalg/kernels/wasm-arena.ts";

/** A region of the arena. It is replaced by a larger one when full. */
interface Region {
  address: Address;
  bytes: number;
}

/** Texts are processed in segments of about this many characters, to bound the chunk count. */
const SEGMENT_LENGTH = 16_384;
const MAX_SEGMENT_CHUNKS = SEGMENT_LENGTH / 2 + 1;
/** Characters that occur in no word. */
const SEPARATOR = /[^A-Za-z0-9'\u007f-\uffff]/g;
const SLOT_BYTES = 16;
/** The kernel reads this many bytes at a time. */
const PADDING = 64;
/** The hash table's maximum fraction of occupied slots. */
const MAX_LOAD_FACTOR = 0.75;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Splits texts into chunks at ASCII whitespace and punctuation, and interns them in WebAssembly. It
 * creates no string for a repeated chunk, which would otherwise dominate the cost of tokenizing.
 */
export class ChunkTable {
  readonly #arena = new WasmArena();
  /** Two int32: the dictionary's chunk count and byte count. */
  readonly #sizes = this.#arena.allocate(2);
  readonly #edges = this.#arena.allocate(2 * MAX_SEGMENT_CHUNKS);
  #chunkIds: Address = 0;
  #length = 0;
  /** The dictionary offset up to which `takeChunks` has read, in bytes. */
  #readOffset = 0;
  #text: Region = { address: 0, bytes: 0 };
  #dictionary: Region = { address: 0, bytes: 0 };
  #slots: Region = { address: 0, bytes: 0 };

  /** Starts a list of chunk ids. Pages that are never written are not committed. */
  startList(maxChunkCount: number): void {
    this.#chunkIds = this.#arena.allocate(maxChunkCount);
    this.#length = 0;
  }

  add(text: string): void {
    for (let start = 0, end; start < text.length; start = end) {
      SEPARATOR.lastIndex = start + SEGMENT_LENGTH;
      end = SEPARATOR.exec(text)?.index ?? text.length;
      this.#addSegment(text.slice(start, end));
    }
  }

  /** Ends the list. Call the result after the last `add`, which can detach earlier views. */
  endList(): () => Int32Array {
    const [address, length] = [this.#chunkIds, this.#length];
    return () => this.#arena.viewInt32(address, length);
  }

  /** Returns the distinct chunks added since the last call, in id order. */
  takeChunks(): string[] {
    const [, usedBytes] = this.#arena.viewInt32(this.#sizes, 2);
    const bytes = this.#getView(this.#dictionary).subarray(this.#readOffset, usedBytes);
    this.#readOffset = usedBytes;
    const chunks = decoder.decode(bytes).split(" ");
    chunks.pop();
    return chunks;
  }

  #addSegment(segment: string): void {
    // Up to three UTF-8 bytes per code unit, plus the dictionary's trailing space.
    const bytes = 3 * segment.length + 1 + PADDING;
    if (bytes > this.#text.bytes) this.#text = this.#allocate(bytes);
    this.#ensureCapacity(bytes);
    const text = this.#getView(this.#text);
    const { written } = encoder.encodeInto(segment, text);
    text.fill(0, written, written + PADDING);
    const target = this.#chunkIds + 4 * this.#length;
    this.#length += this.#numberChunks(target, this.#text.address, written);
  }

  #numberChunks(target: Address, text: Address, bytes: number, edges = this.#edges): number {
    const slots = [this.#slots.address, this.#slots.bytes / SLOT_BYTES] as const;
    const dictionary = [this.#dictionary.address, this.#sizes] as const;
    const { numberChunks } = this.#arena.kernels;
    return numberChunks(target, text, bytes, edges, ...slots, ...dictionary);
  }

  /** Grows the tables to fit a segment of `bytes` bytes, even if all its chunks are new. */
  #ensureCapacity(bytes: number): void {
    const [count, usedBytes] = this.#arena.viewInt32(this.#sizes, 2);
    const slotBytes = (SLOT_BYTES * (count + MAX_SEGMENT_CHUNKS)) / MAX_LOAD_FACTOR;
    if (usedBytes + bytes <= this.#dictionary.bytes && slotBytes <= this.#slots.bytes) return;
    const oldDictionary = this.#dictionary;
    this.#dictionary = this.#allocate(8 * usedBytes + 4 * bytes);
    this.#slots = this.#allocate(2 * slotBytes);
    // Write the new pages first: reading and then writing them faults twice.
    this.#getView(this.#slots).fill(0);
    this.#arena.viewInt32(this.#sizes, 2).fill(0);
    // Rehash by interning the old dictionary as a text, which preserves the ids.
    const scratch = this.#arena.allocate(2 * count);
    this.#numberChunks(scratch, oldDictionary.address, usedBytes, scratch);
  }

  /** Allocates a zeroed region, rounded up to a power of two. */
  #allocate(minBytes: number): Region {
    const bytes = 2 ** Math.ceil(Math.log2(minBytes));
    return { address: this.#arena.allocate(bytes / 4), bytes };
  }

  #getView({ address, bytes }: Region): Uint8Array {
    return this.#arena.viewUint8(address, bytes);
  }
}
