import type { SparseMatrix } from "../matrices.ts";
import { binaries } from "./generated/binaries.ts";

/** A byte offset into an arena. It may exceed 2³¹, so never apply a bitwise operator to it. */
export type Address = number;

type PackedSparse = [starts: Address, indices: Address, values: Address];

/** A kernel takes its operands and then the half-open range of rows to process. */
type Kernel<Operands extends number[], Result = void> = (
  ...operands: [...Operands, from: number, to: number]
) => Result;

/** The exports of assembly/, where each is documented. */
export interface Kernels {
  innerProducts: Kernel<[tile: Address, left: Address, right: Address]>;
  addProduct: Kernel<[target: Address, source: Address, tile: Address]>;
  addTables: Kernel<[tables: Address, count: number, tiles: number]>;
  clear: Kernel<[panel: Address]>;
  gram: Kernel<[tile: Address, panel: Address]>;
  solveTriangular: Kernel<[panel: Address, tile: Address]>;
  combine: Kernel<[target: Address, a: number, x: Address, b: number, y: Address]>;
  gatherColumns: Kernel<[target: Address, columns: Address, scales: Address, width: number]>;
  sparseTimesPanel: Kernel<[target: Address, ...PackedSparse, source: Address]>;
  sparseTimesRows: Kernel<[target: Address, ...PackedSparse, source: Address, width: number]>;
  rowProducts: Kernel<[target: Address, rows: Address, width: number, vector: Address, k: number]>;
  numberChunks: (
    target: Address,
    text: Address,
    bytes: number,
    edges: Address,
    ...tables: [slots: Address, slotCount: number, dictionary: Address, sizes: Address]
  ) => number;
  squaredDistances: Kernel<
    [target: Address, left: Address, right: Address, rightCount: number, bytes: number]
  >;
  attract: Kernel<
    [forces: Address, points: Address, neighbors: Address, weights: Address, size: number]
  >;
  repel: Kernel<
    [forces: Address, points: Address, xs: Address, ys: Address, masses: Address, count: number],
    number
  >;
}

const PAGE_BYTES = 2 ** 16;
const CACHE_LINE_BYTES = 64;
/** One page short of 4 GB, so that the end of any array is a valid address. */
const MAX_BYTES = 2 ** 32 - PAGE_BYTES;

const compiledModules: Partial<Record<keyof typeof binaries, WebAssembly.Module>> = {};

/** An instance of the kernels with its own memory, which is allocated as a stack. */
export class WasmArena {
  readonly kernels: Kernels;
  /** The address of the next allocation. Resetting it frees everything allocated since. */
  top: Address = 0;
  protected readonly memory: WebAssembly.Memory;
  protected readonly module: WebAssembly.Module;
  /** Whether the memory is shared between threads. It is false if a shared memory was refused. */
  protected readonly isShared: boolean;

  constructor({ isShared = false } = {}) {
    const shared = isShared ? createSharedMemory() : undefined;
    this.isShared = shared !== undefined;
    this.memory = shared ?? new WebAssembly.Memory({ initial: 1 });
    const kind = shared ? "shared" : "own";
    const { simd, relaxedSimd } = binaries[kind];
    this.module = compiledModules[kind] ??= new WebAssembly.Module(
      WebAssembly.validate(relaxedSimd) ? relaxedSimd : simd,
    );
    const { exports } = new WebAssembly.Instance(this.module, { env: { memory: this.memory } });
    this.kernels = exports as unknown as Kernels;
  }

  get freeBytes(): number {
    return MAX_BYTES - this.top;
  }

  /** Throws a `RangeError` if `bytes` more bytes cannot be allocated. */
  assertCapacity(bytes: number): void {
    if (bytes > this.freeBytes) throw createOutOfMemoryError();
  }

  /** Allocates `length` uninitialized four-byte elements. It invalidates existing views. */
  allocate(length: number): Address {
    const bytes = Math.ceil((4 * length) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    this.assertCapacity(bytes);
    const address = this.top;
    this.top += bytes;
    const size = this.memory.buffer.byteLength;
    if (this.top > size) {
      // Growing can trigger a garbage collection, so the memory grows geometrically.
      const newSize = Math.min(MAX_BYTES, Math.max(this.top, 1.25 * size));
      try {
        this.memory.grow(Math.ceil((newSize - size) / PAGE_BYTES));
      } catch (cause) {
        throw createOutOfMemoryError({ cause });
      }
    }
    return address;
  }

  viewFloat32(address: Address, length: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, length);
  }

  viewFloat64(address: Address, length: number): Float64Array {
    return new Float64Array(this.memory.buffer, address, length);
  }

  viewInt32(address: Address, length: number): Int32Array {
    return new Int32Array(this.memory.buffer, address, length);
  }

  viewInt16(address: Address, length: number): Int16Array {
    return new Int16Array(this.memory.buffer, address, length);
  }

  viewUint8(address: Address, length: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, address, length);
  }

  storeFloat32(values: ArrayLike<number>): Address {
    const address = this.allocate(values.length);
    this.viewFloat32(address, values.length).set(values);
    return address;
  }

  storeInt32(values: ArrayLike<number>): Address {
    const address = this.allocate(values.length);
    new Uint32Array(this.memory.buffer, address).set(values);
    return address;
  }

  /** Copies a CSC matrix in. The kernels read it as CSR, so they multiply by its transpose. */
  storeSparse({ columnStarts, rowIndices, values }: SparseMatrix): PackedSparse {
    return [this.storeInt32(columnStarts), this.storeInt32(rowIndices), this.storeFloat32(values)];
  }
}

/** A shared memory reserves its whole address range at once, which can fail on a phone. */
function createSharedMemory(): WebAssembly.Memory | undefined {
  try {
    return new WebAssembly.Memory({ initial: 1, maximum: MAX_BYTES / PAGE_BYTES, shared: true });
  } catch {
    return undefined;
  }
}

function createOutOfMemoryError(options?: ErrorOptions): RangeError {
  return new RangeError(
    "Out of WebAssembly memory (4 GB at most). Use fewer dimensions or documents.",
    options,
  );
}
