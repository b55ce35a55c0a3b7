import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/find-browser.ts";

const port = Number(process.env.LSA_TEST_PORT ?? 4183);

export default defineConfig({
  testDir: "e2e",
  snapshotPathTemplate: "e2e/snapshots/{arg}{ext}",
  forbidOnly: true,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    // It would save the whole app anew for each test. Those of offline use allow it.
    serviceWorkers: "block",
    launchOptions: { executablePath: findBrowser() },
  },
  // The built site, so run `npm run build` first. Without the last flag, Vite refuses to serve
  // beside another Vite server.
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${port} --strictPort --bypass-lock`,
    port,
  },
});
