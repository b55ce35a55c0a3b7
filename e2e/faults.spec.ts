import { expect, test } from "@playwright/test";
import { createServer } from "node:http";
import { collectFaults } from "./support/fixtures.ts";

// Every other test depends on `collectFaults`, so it is tested here, including in nested workers.

for (const isBlocked of [false, true]) {
  test.describe(isBlocked ? "under the site's policy" : "without the policy", () => {
    test.use({ bypassCSP: !isBlocked });

    test("collectFaults reports errors and cross-origin requests from the page and from workers", async ({
      page,
      context,
      baseURL,
    }) => {
      const otherServer = createServer((_, response) => response.end());
      await new Promise<void>((resolve) => otherServer.listen(0, "127.0.0.1", resolve));
      const otherOrigin = `http://127.0.0.1:${otherServer.address().port}`;
      const faults = collectFaults(context, new URL(baseURL).origin);

      const scopes = ["page", "worker", "nested"];
      const script = scopes.reduceRight((inner, scope) => {
        const start = `globalThis.inner = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(inner)}])));`;
        return `console.error("${scope}"); fetch("${otherOrigin}/${scope}", { mode: "no-cors" }).catch(() => {}); ${inner && start}`;
      }, "");
      await page.goto("");
      await page.evaluate(script);

      const expected = scopes.flatMap((scope) => [
        `console: ${scope}`,
        isBlocked
          ? expect.stringContaining(`${otherOrigin}/${scope}`)
          : `request: ${otherOrigin}/${scope}`,
      ]);
      await expect.poll(() => faults).toEqual(expect.arrayContaining(expected));
      otherServer.close();
    });
  });
}
