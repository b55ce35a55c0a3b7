import { expose, wrap, type Remote } from "comlink";
import { createRandomId } from "./random-id.ts";

const PING_INTERVAL_MS = 5000;

interface Liveness {
  /** Returns the name of a Web Lock that the worker holds until it exits, where locks exist. */
  ping: () => Promise<string | undefined>;
}

export class WorkerFailure extends Error {
  readonly reason: "startup" | "exit" | "timeout";

  constructor(reason: WorkerFailure["reason"], message: string) {
    super(message);
    this.reason = reason;
  }
}

/** The worker's side of `SupervisedWorker`: comlink's `expose`, with a liveness check. */
export function exposeSupervised(api: object): void {
  const lockName = acquireLifetimeLock().catch(() => undefined);
  expose({ ...api, ping: () => lockName } satisfies Liveness);
}

/** Rejects on plain http and where storage is blocked. */
function acquireLifetimeLock(): Promise<string> {
  const name = `lsa-explorer worker ${createRandomId()}`;
  return new Promise((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  });
}

/**
 * A worker whose calls always settle. Comlink alone waits forever on a worker that fails to load,
 * exits or hangs, and browsers fire no event for the last two. An exit releases the worker's Web
 * Lock. A hang, or an exit where there are no locks, leaves pings unanswered for `timeoutMs`.
 */
export class SupervisedWorker<Api> {
  readonly #worker: Worker;
  readonly #remote: Remote<Api>;
  readonly #pingTimer: ReturnType<typeof setInterval>;
  readonly #pendingRejects = new Set<(reason: unknown) => void>();
  #termination?: { reason: unknown };

  /** `name` is the subject of error messages, such as "The engine". */
  constructor(worker: Worker, { name, timeoutMs }: { name: string; timeoutMs: number }) {
    this.#worker = worker;
    this.#remote = wrap<Api>(worker);
    const { ping } = this.#remote as unknown as Liveness;
    const fail = (reason: WorkerFailure["reason"], predicate: string): void =>
      this.terminate(new WorkerFailure(reason, `${name} ${predicate}`));
    let hasStarted = false;
    // Counted in ticks rather than by the clock, which also advances while the machine sleeps.
    let silentMs = 0;

    worker.addEventListener("message", () => {
      hasStarted = true;
      silentMs = 0;
    });
    worker.addEventListener("error", (event) => {
      // Otherwise a nested worker's error is also reported as an error of its parent.
      event.preventDefault();
      if (hasStarted) fail("exit", `failed. ${event.message}`);
      else fail("startup", "did not start. Check the connection and reload the page.");
    });
    this.#pingTimer = setInterval(() => {
      silentMs += PING_INTERVAL_MS;
      if (silentMs < timeoutMs) void ping();
      else fail("timeout", `did not respond for ${timeoutMs / 1000} s and was terminated.`);
    }, PING_INTERVAL_MS);
    ping()
      .then(async (lockName) => {
        if (!lockName) return;
        await navigator.locks.request(lockName, () =>
          fail("exit", "exited unexpectedly. The browser may be short of memory."),
        );
      })
      // The ping timeout still applies.
      .catch(() => undefined);
  }

  get isTerminated(): boolean {
    return this.#termination !== undefined;
  }

  /** Rejects with the reason for termination if the worker ends before `task` does. */
  call<Result>(task: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#termination) throw this.#termination.reason;
      this.#pendingRejects.add(reject);
      void task(this.#remote)
        .then(resolve, reject)
        .finally(() => this.#pendingRejects.delete(reject));
    });
  }

  terminate(reason?: unknown): void {
    if (this.#termination) return;
    this.#termination = { reason };
    clearInterval(this.#pingTimer);
    this.#worker.terminate();
    for (const reject of this.#pendingRejects) reject(reason);
  }
}
