// Compiles the AssemblyScript kernels and the threads' script into a TypeScript module, so that the
// engine loads them the same way in a bundler, a worker and plain Node.
import { mkdir, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";
import { build, type Rolldown } from "vite";

const KERNELS = new URL("../src/engine/linalg/kernels/", import.meta.url);

async function compileKernels(features: string, options: string[]): Promise<string> {
  let binary: Uint8Array | string = "";
  const { error } = await asc.main(
    [
      "assembly/index.ts",
      ["--baseDir", fileURLToPath(KERNELS)],
      ["--outFile", "kernels.wasm"],
      ["--enable", features],
      ["--runtime", "stub"],
      ["--optimizeLevel", "3"],
      "--importMemory",
      options,
      "--noAssert",
      // Keeps the kernels' names, for profiles.
      "--debug",
      // The warning is about calling a SIMD helper from JavaScript, which nothing does.
      ["--disableWarning", "112"],
    ].flat(),
    { stderr: process.stderr, writeFile: (_name, contents) => void (binary = contents) },
  );
  if (error) throw error;
  return `Uint8Array.of(${binary.toString()})`;
}

/** WebAssembly states in its bytes whether its memory is shared, and which SIMD it needs. */
async function compileSimdVariants(features: string, options: string[] = []): Promise<string> {
  const simd = await compileKernels(features, options);
  return `{ simd: ${simd}, relaxedSimd: ${await compileKernels(`${features},relaxed-simd`, options)} }`;
}

async function bundleThread(): Promise<string> {
  const entry = fileURLToPath(new URL("../threads/thread.ts", KERNELS));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, lib: { entry, name: "thread", formats: ["iife"] } },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

await mkdir(new URL("generated/", KERNELS), { recursive: true });
await writeFile(
  new URL("generated/binaries.ts", KERNELS),
  `// Written by scripts/build-kernels.ts.
export const binaries = {
  own: ${await compileSimdVariants("simd")},
  shared: ${await compileSimdVariants("simd,threads", ["--sharedMemory", "--maximumMemory", "65536"])},
};
export const threadScript: string = ${JSON.stringify(await bundleThread())};
`,
);
