import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { createLicensePlugins } from "./scripts/site/licenses-plugin.ts";
import { createOfflinePlugin } from "./scripts/site/offline-plugin.ts";
import { createWorkerEntryPlugin } from "./scripts/site/worker-entry-plugin.ts";
import { developmentHeaders, siteHeaders } from "./src/hosting/headers.ts";

const licences = createLicensePlugins();

export default defineConfig({
  base: "./",
  cacheDir: ".cache/vite",
  plugins: [react(), licences.collect, licences.write, createOfflinePlugin()],
  server: { headers: developmentHeaders },
  preview: { headers: siteHeaders },
  worker: { format: "es", plugins: () => [licences.collect, createWorkerEntryPlugin()] },
  // Without the workers here, the dev page reloads when it first meets their dependencies.
  optimizeDeps: { entries: ["index.html", "src/runtime/*.worker.ts"] },
  test: { include: ["{src,scripts}/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 240_000 },
});
