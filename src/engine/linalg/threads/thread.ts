// The worker thread's entry point. It is bundled into a string, so it starts the same way under any
// bundler and in Node.
import { SharedTaskQueue } from "./shared-task-queue.ts";

export interface ThreadData {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

export function serve({ module, memory }: ThreadData): void {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  new SharedTaskQueue(memory, exports).runWorkerLoop();
}
