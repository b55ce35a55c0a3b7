import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { By, until } from "selenium-webdriver";
import { expect } from "vitest";

const TIMEOUT_MS = 90_000;

/** Runs in the page. */
function readPageState() {
  const getText = (selector) => document.querySelector(selector)?.textContent;
  return {
    status: getText('header [role="status"]'),
    heading: getText("main h1"),
    isBusy:
      document.querySelector("main")?.getAttribute("aria-busy") !== "false" ||
      !getText("main .finding"),
    savingStatus: getText(".saving-status"),
    alerts: [...document.querySelectorAll('[role="alert"]')]
      .map((alert) => alert.textContent)
      .filter(Boolean),
    errors: globalThis.probe?.errors ?? [],
    threadCount: globalThis.probe?.threadCount,
  };
}

/** The page object, over WebDriver. */
export class SmokeApp {
  driver;
  #name;
  #directory;

  constructor(driver, name, directory) {
    this.driver = driver;
    this.#name = name;
    this.#directory = directory;
  }

  getState() {
    return this.driver.executeScript(readPageState);
  }

  /** Waits until the page's state matches `expected`, and fails at once on an error or an alert. */
  async waitForState(expected) {
    const matcher = expect.objectContaining(expected);
    let state;
    const hasSettled = async () => {
      state = await this.getState();
      return matcher.asymmetricMatch(state) || state.alerts.length + state.errors.length > 0;
    };
    await this.driver.wait(hasSettled, TIMEOUT_MS, undefined, 50).catch((error) => {
      if (error.name !== "TimeoutError") throw error;
    });
    expect(state).toMatchObject({ ...expected, alerts: [], errors: [] });
  }

  waitForSpace(documentCount) {
    const status = expect.stringMatching(`^${documentCount} documents · .* dimensions$`);
    return this.waitForState({ status, isBusy: false });
  }

  /** Always loads the page anew, even if only the fragment differs. */
  async open(url) {
    await this.driver.get("about:blank");
    await this.driver.get(url);
  }

  findElement(locator) {
    return this.driver.wait(until.elementLocated(locator), TIMEOUT_MS, undefined, 50);
  }

  async clickButton(label) {
    await this.findElement(By.xpath(`//button[normalize-space()="${label}"]`)).click();
  }

  /** Inserts `text` in one input event. WebKitWebDriver's `sendKeys` drops line breaks. */
  async paste(locator, text) {
    await this.findElement(locator).click();
    await this.driver.executeScript(
      'document.execCommand("insertText", false, arguments[0])',
      text,
    );
  }

  async upload(name, content) {
    const path = join(this.#directory, name);
    writeFileSync(path, content);
    await this.findElement(By.css('header input[type="file"]')).sendKeys(path);
  }

  async visitEveryView(corpusName) {
    const links = await this.driver.executeScript(() =>
      [...document.querySelectorAll("nav a")].map((link) => [link, link.textContent]),
    );
    expect(links.length).toBeGreaterThan(15);
    for (const [link, heading] of links) {
      await link.click();
      await this.waitForState({ heading, isBusy: false });
      await this.saveScreenshot(`${corpusName}-${heading}`);
    }
  }

  /** The bytes of the last file that the page handed to the browser. */
  async readDownload() {
    await this.driver.wait(
      () => this.driver.executeScript("return probe.blobs.length"),
      TIMEOUT_MS,
    );
    const dataUrl = await this.driver.executeAsyncScript((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.readAsDataURL(globalThis.probe.blobs.pop());
    });
    return Buffer.from(dataUrl.split(",").at(-1), "base64");
  }

  /** Only in Firefox, and only if LSA_SCREENSHOTS names a directory. */
  async saveScreenshot(name) {
    const directory = process.env.LSA_SCREENSHOTS;
    // WebKitWebDriver hung in runs that took screenshots.
    if (!directory || this.#name === "WebKit") return;
    mkdirSync(directory, { recursive: true });
    const path = join(directory, `${this.#name}-${name}.png`);
    writeFileSync(path, await this.driver.takeScreenshot(), "base64");
  }
}
