import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: ".cache/vite",
  test: {
    include: ["e2e/smoke/*.smoke.ts"],
    reporters: "verbose",
    testTimeout: 240_000,
    hookTimeout: 120_000,
  },
});
