import { expect } from "@playwright/test";
import { readFile } from "node:fs/promises";

/** The page object of the app. */
export class App {
  page;
  status;
  main;
  summary;
  inspector;

  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status");
    this.main = page.getByRole("main");
    this.summary = page.locator(".finding");
    this.inspector = page.getByRole("complementary", { name: "Inspector" });
  }

  /** Opens a route, such as `"map?corpus=cosmonauts"`. */
  async open(route = "") {
    await this.page.goto(`#/${route}`);
    await this.waitUntilIdle();
  }

  async goTo(viewTitle) {
    await this.page
      .getByRole("navigation")
      .getByRole("link", { name: viewTitle, exact: true })
      .click();
    await expect(this.main.getByRole("heading", { level: 1 })).toHaveText(viewTitle);
    await this.waitUntilIdle();
  }

  getViewTitles() {
    return this.page.getByRole("navigation").getByRole("link").allTextContents();
  }

  /** Waits until the space is built and the view has no pending query. */
  async waitUntilIdle() {
    await expect(this.status).toContainText(/dimensions?$/, { timeout: 150_000 });
    await expect(this.summary).not.toBeEmpty();
    await expect(this.main).toHaveAttribute("aria-busy", "false");
  }

  /** Does not wait for the build, since a test may expect it to fail. */
  async chooseFile(name, content) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.page.getByLabel("Open files").setInputFiles(file);
  }

  /** Builds `{ id, text, …metadata }` records as the user's own corpus. */
  async upload(records, name = "corpus.jsonl") {
    await this.chooseFile(name, records.map((record) => JSON.stringify(record)).join("\n"));
    await expect(this.page.getByRole("button", { name: `Corpus: ${name}` })).toBeVisible({
      timeout: 150_000,
    });
    await this.waitUntilIdle();
  }

  async paste(text) {
    await this.page.getByRole("button", { name: "Use your own text", exact: true }).click();
    await this.page.getByLabel("Your text").fill(text);
    await this.page.getByRole("button", { name: "Build the space" }).click();
  }

  async chooseCorpus(title) {
    await this.page.getByRole("button", { name: /^Corpus: / }).click();
    await this.page.locator(".corpus-menu").getByRole("button", { name: title }).first().click();
  }

  async setK(k) {
    await this.page.getByRole("slider", { name: "k, the dimensions kept" }).fill(String(k));
    await this.waitUntilIdle();
  }

  /** Selects `option` in the Settings control named `label`. */
  async changeSetting(label, option) {
    await this.page.getByRole("button", { name: "Settings" }).click();
    await this.page
      .locator(".settings")
      .getByLabel(label, { exact: true })
      .selectOption({ label: option });
    await this.page.keyboard.press("Escape");
    await this.waitUntilIdle();
  }

  getFigure(title) {
    return this.main.getByRole("figure", { name: title });
  }

  /** Reads a figure's accessible table, as a map from each row's first cell to its other cells. */
  async readFigureTable(title) {
    const rows = await this.getFigure(title)
      .locator("table tbody tr")
      .evaluateAll((elements) =>
        elements.map((row) => [...row.cells].map((cell) => cell.textContent)),
      );
    return new Map(rows.map(([heading, ...cells]) => [heading, cells.map(parseCell)]));
  }

  /** Runs `action`, and returns the bytes of the file that it downloads. */
  async captureDownload(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return readFile(await download.path());
  }

  async saveFigure(title, format) {
    await this.getFigure(title).getByRole("button", { name: /^Save/ }).click();
    return this.captureDownload(() =>
      this.getFigure(title).getByRole("button", { name: format }).click(),
    );
  }
}

function parseCell(text) {
  return /^−?\d+(\.\d+)?$/.test(text) ? Number(text.replace("−", "-")) : text;
}
