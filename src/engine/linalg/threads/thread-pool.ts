import type { Checkpoint } from "../../job.ts";
import { threadScript } from "../kernels/generated/binaries.ts";
import { WasmArena, type Address, type Kernels } from "../kernels/wasm-arena.ts";
import {
  encodeTask,
  QUEUE_HEADER_LENGTH,
  SharedTaskQueue,
  type KernelCall,
  type Task,
} from "./shared-task-queue.ts";
import type { ThreadData } from "./thread.ts";

type WithoutRows<Operands> = Operands extends [...infer Rest, number, number] ? Rest : never;

/** Returns a `KernelCall` whose operands are type-checked against the kernel's signature. */
export function createCall<Name extends keyof Kernels>(
  kernel: Name,
  ...operands: WithoutRows<Parameters<Kernels[Name]>>
): KernelCall {
  return { kernel, operands };
}

/** An arena whose tasks run in parallel on worker threads, or on the calling thread alone. */
export class ThreadPool extends WasmArena {
  readonly #queue = new SharedTaskQueue(this.memory, this.kernels);
  readonly #kernelNames = Object.keys(this.kernels);
  readonly #threads: Thread[];

  /** `threads` includes the calling thread. Call `close`, or the workers leak the memory. */
  constructor(threads = 1) {
    super({ isShared: threads > 1 });
    this.allocate(QUEUE_HEADER_LENGTH);
    this.#threads = Array.from({ length: this.isShared ? threads - 1 : 0 }, () =>
      startThread({ module: this.module, memory: this.memory }),
    );
  }

  async run(task: Task, checkpoint: Checkpoint): Promise<void> {
    const numbers = encodeTask(task, this.#kernelNames);
    // At the top of the stack, so a thread that can read the task can address all its operands.
    const address: Address = this.allocate(2 * numbers.length);
    this.viewFloat64(address, numbers.length).set(numbers);
    this.#queue.postTask(address / 8, task.bounds.length - 1);
    for (let fraction; (fraction = this.#queue.runNextChunk()) !== undefined;)
      await checkpoint(fraction);
    this.#queue.waitForTask();
    this.top = address;
  }

  close(): void {
    this.#queue.close();
    for (const thread of this.#threads) thread.terminate();
  }
}

export interface Thread {
  terminate: () => unknown;
}

/** The Node APIs used here. The library builds without Node's types. */
interface NodeModules {
  os: { availableParallelism: () => number };
  worker_threads: {
    Worker: new (
      script: string,
      options: object,
    ) => Thread & { on: (event: "error", listener: () => void) => void };
  };
}

const { process } = globalThis as {
  process?: {
    getBuiltinModule?: <Name extends keyof NodeModules>(name: Name) => NodeModules[Name];
  };
};

/** With more threads, the kernels are limited by memory bandwidth. */
const MAX_THREADS = 8;

let scriptUrl: string | undefined;

/** Returns the number of threads that can share a memory in this runtime. */
export function getAvailableThreads(): number {
  if (!canShareMemory()) return 1;
  const cores =
    process?.getBuiltinModule?.("os").availableParallelism() ??
    globalThis.navigator?.hardwareConcurrency;
  return Math.min(cores ?? 1, MAX_THREADS);
}

/**
 * Posts a shared memory, as `startThread` does. `crossOriginIsolated` is not enough: WebKitGTK
 * isolates a page and still rejects the message.
 */
function canShareMemory(): boolean {
  const { port1 } = new MessageChannel();
  try {
    port1.postMessage(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }));
    return true;
  } catch {
    return false;
  } finally {
    port1.close();
  }
}

/**
 * Starts a worker thread. If it fails to start, the other threads run its chunks. The caller must
 * retain the result, or a browser may garbage-collect the worker during a task.
 */
function startThread(threadData: ThreadData): Thread {
  const node = process?.getBuiltinModule?.("worker_threads");
  if (node) {
    const script = `${threadScript};thread.serve(process.getBuiltinModule("worker_threads").workerData)`;
    const worker = new node.Worker(script, { eval: true, execArgv: [], workerData: threadData });
    worker.on("error", () => undefined);
    return worker;
  }
  const script = `${threadScript};onmessage=({data})=>thread.serve(data)`;
  scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(scriptUrl);
  worker.postMessage(threadData);
  return worker;
}
