import { readdirSync, readFileSync } from "node:fs";
import { expect } from "./support/fixtures.ts";
import { PETS, test } from "./support/persistence.ts";

// Chromium without a capability that another browser lacks, and workers that fail.

async function prependToWorker(context, name, script) {
  await context.route(`**/${name}.worker-*`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script};${await response.text()}` });
  });
}

test("no chunk imports a worker's entry, which WebKit would evaluate again", () => {
  const scripts = readdirSync("dist/assets").filter((name) => name.endsWith(".js"));
  const entryImport = /(from|import)\s*\(?["`]\.\/\w+\.worker-/;
  expect(scripts.filter((name) => name.includes(".worker-"))).toHaveLength(2);
  expect(
    scripts.filter((name) => entryImport.test(readFileSync(`dist/assets/${name}`, "utf8"))),
  ).toEqual([]);
});

test("a project is saved where IndexedDB rejects Blobs", async ({ app, context }) => {
  function rejectBlobs() {
    // oxlint-disable-next-line typescript/unbound-method
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value) {
      if (Object.values(value.parts ?? {}).some((part) => part instanceof Blob)) {
        throw new DOMException("Error preparing Blob/File data", "UnknownError");
      }
      return put.call(this, value);
    };
  }
  await prependToWorker(context, "engine", `(${String(rejectBlobs)})()`);
  await app.open();
  await app.chooseFile("pets.csv", PETS);
  await expect(app.status).toContainText(/^3 documents/);
  await app.waitUntilSaved();
  await app.reload();
  await expect(app.status).toContainText(/^3 documents/);
});

test("popovers and definitions open at their anchors without position-area", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => (CSS.supports = () => false));
  await app.open("map");
  await page.addStyleTag({ content: "[popover] { position-area: none !important }" });
  const definition = page.locator(".defined > button").first();
  for (const anchor of [page.getByRole("button", { name: "Theme" }), definition]) {
    await anchor.click();
    const measureGap = async () => {
      const from = await anchor.boundingBox();
      const to = await page.locator(":popover-open").boundingBox();
      return Math.max(
        Math.abs(to.x - from.x),
        to.y - from.y - from.height,
        from.y - to.y - to.height,
      );
    };
    await expect.poll(measureGap).toBeLessThan(10);
    await page.keyboard.press("Escape");
  }
});

test("a touch device's file picker has no extension filter", async ({ app, page }) => {
  await app.open();
  await expect(page.getByLabel("Open files")).toHaveAttribute("accept", /\.lsa/);
  await page.addInitScript(() => Object.defineProperty(navigator, "maxTouchPoints", { value: 5 }));
  await app.reload();
  await expect(page.getByLabel("Open files")).not.toHaveAttribute("accept");
});

test("an engine that exits is restarted with its space", async ({ app, page }) => {
  await app.open("map");
  const [engine] = page.workers();
  await Promise.all([engine.waitForEvent("close"), engine.evaluate("setTimeout(() => close())")]);
  await app.goTo("Spectrum");
  await expect(app.alert).toHaveCount(0);
});

test("a build worker that exits is reported", async ({ app, context }) => {
  // The worker receives only pings, and is ended without an event once it has answered one.
  const script = `globalThis.Worker = class extends Worker {
    postMessage(message) {
      if (message.path[0] !== "ping") return;
      this.addEventListener("message", () => this.terminate());
      super.postMessage(message);
    }
  }`;
  await prependToWorker(context, "engine", script);
  await app.open();
  await app.chooseCorpus("Moby-Dick");
  await expect(app.alert).toContainText("The build worker exited unexpectedly");
});
