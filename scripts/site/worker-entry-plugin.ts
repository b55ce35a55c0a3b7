import type { Plugin } from "vite";

/**
 * Keeps shared code out of a worker's entry chunk. WebKit evaluates that chunk a second time when
 * another chunk imports it, which gives the worker two copies of its module state.
 */
export function createWorkerEntryPlugin(): Plugin {
  return {
    name: "worker-entry",
    // An entry that may gain no exports becomes a facade. Vite's `worker` options omit this setting.
    options: (options) => ({ ...options, preserveEntrySignatures: "strict" }),
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
      const entries = chunks.filter(({ isEntry }) => isEntry).map(({ fileName }) => fileName);
      for (const { fileName, imports, dynamicImports } of chunks) {
        const entry = [...imports, ...dynamicImports].find((name) => entries.includes(name));
        if (entry) this.error(`Chunk ${fileName} imports the worker entry ${entry}.`);
      }
    },
  };
}
