import { test as base, expect } from "@playwright/test";
import { App } from "./app.ts";

/**
 * Returns a live list of console errors, uncaught errors and cross-origin requests, including those
 * of workers.
 */
export function collectFaults(context, origin) {
  const faults = [];
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(`console: ${message.text()}`);
  });
  context.on("weberror", (error) => faults.push(`uncaught: ${error.error().message}`));
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && url.origin !== origin) faults.push(`request: ${url.href}`);
  });
  // A request that the Content Security Policy blocks is never sent, and a worker does not log it.
  const watchWorkers = (page) =>
    page.on("worker", (worker) => worker.evaluate(logViolations).catch(() => undefined));
  context.pages().forEach(watchWorkers);
  context.on("page", watchWorkers);
  return faults;
}

function logViolations() {
  const logReports = (reports) =>
    reports.forEach(({ body }) => console.error(`stopped ${body.blockedURL}`));
  new ReportingObserver(logReports, { types: ["csp-violation"], buffered: true }).observe();
}

export const test = base.extend<{ faults: string[]; app: App }>({
  faults: [
    async ({ context, baseURL }, provide) => {
      const faults = collectFaults(context, new URL(baseURL).origin);
      await provide(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  app: ({ page }, provide) => provide(new App(page)),
});

export { expect };
