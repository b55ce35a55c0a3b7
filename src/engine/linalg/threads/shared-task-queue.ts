// A single-task work queue in shared memory. The main thread posts a task, and every running
// thread, including the main one, claims its chunks by ticket. No task waits for a thread to start.

/** Header field indices. Tickets increase across tasks, so a stale one is never claimed. */
const FIRST_TICKET = 0;
const TASK_OFFSET = 1;
const HAS_FAILED = 2;
// These three are contended, so each has its own cache line.
const END_TICKET = 16;
const NEXT_TICKET = 32;
const TICKETS_DONE = 48;
/** The header's length in int32 elements. It is at address 0. */
export const QUEUE_HEADER_LENGTH = 64;

const CLOSED = -1;
/** Spin iterations before the thread sleeps. Most gaps between tasks are shorter. */
const SPIN_COUNT = 30_000;

/** Decodes the task at `taskOffset`, and returns the function that runs one of its chunks. */
type TaskReader = (taskOffset: number) => (chunk: number) => void;

/** One thread's handle on the queue. */
export class SharedTaskQueue {
  readonly #memory: WebAssembly.Memory;
  readonly #readTask: TaskReader;
  #fields: Int32Array = new Int32Array();
  #task?: { firstTicket: number; runChunk: (chunk: number) => void };

  constructor(memory: WebAssembly.Memory, kernels: object) {
    this.#memory = memory;
    this.#readTask = createTaskReader(memory, kernels);
  }

  /** Main thread only, after the previous task has completed. */
  postTask(taskOffset: number, chunkCount: number): void {
    const fields = this.#getFields();
    const first = (fields[FIRST_TICKET] = fields[END_TICKET]);
    fields[TASK_OFFSET] = taskOffset;
    Atomics.store(fields, END_TICKET, first + chunkCount);
    Atomics.notify(fields, END_TICKET);
  }

  /** Runs a chunk, and returns the fraction claimed before it; `undefined` if none is left. */
  runNextChunk(): number | undefined {
    const fields = this.#getFields();
    let ticket: number;
    do {
      ticket = Atomics.load(fields, NEXT_TICKET);
      if (ticket >= Atomics.load(fields, END_TICKET)) return undefined;
    } while (Atomics.compareExchange(fields, NEXT_TICKET, ticket, ticket + 1) !== ticket);
    // The task cannot change while one of its tickets is outstanding.
    const firstTicket = fields[FIRST_TICKET];
    const chunkCount = fields[END_TICKET] - firstTicket;
    try {
      if (this.#task?.firstTicket !== firstTicket) {
        this.#task = { firstTicket, runChunk: this.#readTask(fields[TASK_OFFSET]) };
      }
      this.#task.runChunk(ticket - firstTicket);
    } catch (error) {
      fields[HAS_FAILED] = 1;
      throw error;
    } finally {
      Atomics.add(fields, TICKETS_DONE, 1);
      Atomics.notify(fields, TICKETS_DONE);
    }
    return (ticket - firstTicket) / chunkCount;
  }

  /** Main thread only: blocks until all chunks are complete, and throws if one failed. */
  waitForTask(): void {
    const fields = this.#getFields();
    for (let done; (done = Atomics.load(fields, TICKETS_DONE)) < fields[END_TICKET];) {
      waitForChange(fields, TICKETS_DONE, done);
    }
    if (fields[HAS_FAILED]) throw new Error("A solver worker thread threw an error.");
  }

  /** Worker threads only: runs chunks until the queue is closed. */
  runWorkerLoop(): void {
    const fields = this.#getFields();
    for (let end; (end = Atomics.load(fields, END_TICKET)) !== CLOSED;) {
      while (this.runNextChunk() !== undefined);
      waitForChange(fields, END_TICKET, end);
    }
  }

  close(): void {
    Atomics.store(this.#getFields(), END_TICKET, CLOSED);
    Atomics.notify(this.#fields, END_TICKET);
  }

  /** Recreates the view if growing an unshared memory has detached it. */
  #getFields(): Int32Array {
    if (this.#fields.length === 0)
      this.#fields = new Int32Array(this.#memory.buffer, 0, QUEUE_HEADER_LENGTH);
    return this.#fields;
  }
}

function waitForChange(fields: Int32Array, field: number, value: number): void {
  for (let spin = 0; spin < SPIN_COUNT; spin++) if (Atomics.load(fields, field) !== value) return;
  // A page's main thread may not call Atomics.wait, so there the caller spins again.
  if (!("document" in globalThis)) Atomics.wait(fields, field, value);
}

// Tasks are serialized as float64 arrays in the shared memory.

/** A kernel name and its operands, except the trailing row range. */
export interface KernelCall {
  kernel: string;
  operands: number[];
}

/** Calls to run, in order, on each chunk of rows. No chunk may read what another writes. */
export interface Task {
  calls: KernelCall[];
  /** Chunk c has the rows from `bounds[c]` up to `bounds[c + 1]`. */
  bounds: number[];
  /** Chunk c adds c × `stride` bytes to each call's first operand, to get its own output buffer. */
  stride?: number;
}

/** Layout: total length, stride, call count, bound count, the bounds, then the calls. */
export function encodeTask({ calls, bounds, stride = 0 }: Task, kernelNames: string[]): number[] {
  const numbers = [0, stride, calls.length, bounds.length].concat(bounds);
  for (const { kernel, operands } of calls) {
    numbers.push(kernelNames.indexOf(kernel), operands.length, ...operands);
  }
  numbers[0] = numbers.length;
  return numbers;
}

/** Task offsets are in float64 elements from the start of `memory`. */
function createTaskReader(memory: WebAssembly.Memory, exported: object): TaskReader {
  const kernels = Object.values(exported) as ((...operands: number[]) => void)[];
  let numbers = new Float64Array(memory.buffer);
  function refreshView(end: number): void {
    if (end <= numbers.length) return;
    // grow(0) refreshes `memory.buffer` after another thread has grown the memory.
    if (8 * end > memory.buffer.byteLength) memory.grow(0);
    numbers = new Float64Array(memory.buffer);
  }
  return (taskOffset) => {
    refreshView(taskOffset + 1);
    refreshView(taskOffset + numbers[taskOffset]);
    const [stride, callCount, boundCount] = numbers.subarray(taskOffset + 1, taskOffset + 4);
    const bounds = taskOffset + 4;
    return (chunk) => {
      for (let call = 0, offset = bounds + boundCount; call < callCount; call++) {
        const kernel = kernels[numbers[offset++]];
        const end = offset + 1 + numbers[offset++];
        const operands = [numbers[offset++] + chunk * stride];
        while (offset < end) operands.push(numbers[offset++]);
        operands.push(numbers[bounds + chunk], numbers[bounds + chunk + 1]);
        kernel(...operands);
      }
    };
  };
}
