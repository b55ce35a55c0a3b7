import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const COMMANDS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
];

/** The path of a Chromium: the one named by LSA_BROWSER, Playwright's own, or one on PATH. */
export function findBrowser(): string | undefined {
  const configuredPath = process.env.LSA_BROWSER;
  if (configuredPath && !existsSync(configuredPath))
    throw new Error(`LSA_BROWSER names no file: ${configuredPath}`);
  return (
    configuredPath ||
    [chromium.executablePath(), ...COMMANDS.flatMap(listPathCandidates)].find(existsSync)
  );
}

/** Installs one if there is none: with Playwright's installer, or else from Debian, as root. */
export function findOrInstallBrowser(): string {
  if (!findBrowser()) runCommand("npx playwright install chromium --no-shell");
  if (
    !findBrowser() &&
    process.getuid?.() === 0 &&
    listPathCandidates("apt-get").some(existsSync)
  ) {
    runCommand("apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium");
  }
  const browser = findBrowser();
  if (browser) return browser;
  throw new Error(
    "No Chromium was found or could be installed. Set LSA_BROWSER to the path of one.",
  );
}

function listPathCandidates(command: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, command));
}

function runCommand(command: string): void {
  spawnSync(command, { shell: true, stdio: "inherit" });
}

if (import.meta.main) console.log(`Browser tests run in ${findOrInstallBrowser()}`);
