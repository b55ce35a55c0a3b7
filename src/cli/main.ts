#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import open from "open";
import { serveSite } from "./serve.ts";

const PACKAGE_ROOT = join(import.meta.dirname, "../..");

/** Browser storage is per origin, so this must not change, and a busy port is an error. */
const DEFAULT_PORT = 4173;

const HELP = `Usage: lsa-explorer [options]

Serves LSA Explorer on localhost and opens it in the browser.

Options:
  --port <number>  The port to serve on (default: ${DEFAULT_PORT}). The browser
                   stores projects separately for each port.
  --no-open        Do not open the browser.
  -h, --help       Show this help.
  -v, --version    Show the version.`;

try {
  await runCommand(process.argv.slice(2));
} catch (error) {
  console.error(`lsa-explorer: ${(error as Error).message}`);
  process.exitCode = 1;
}

async function runCommand(args: string[]): Promise<void> {
  const options = parseOptions(args);
  if (options.help) return console.log(HELP);
  if (options.version) return console.log(getPackageVersion());
  const url = await serveSite(join(PACKAGE_ROOT, "dist"), options.port);
  console.log(`LSA Explorer is at ${url}\nPress Ctrl+C to stop it.`);
  if (options["no-open"]) return;
  await open(url).catch(() => console.log("No browser could be started. Open that URL."));
}

function getPackageVersion(): string {
  const manifest = readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

type Flags = Partial<Record<"no-open" | "help" | "version", boolean>>;

function parseOptions(args: string[]): Flags & { port: number } {
  try {
    const { values } = parseArgs({
      args,
      options: {
        port: { type: "string", default: String(DEFAULT_PORT) },
        "no-open": { type: "boolean" },
        help: { type: "boolean", short: "h" },
        version: { type: "boolean", short: "v" },
      },
    });
    return { ...values, port: parsePort(values.port) };
  } catch (error) {
    throw new Error(`${(error as Error).message}\nRun lsa-explorer --help for the options.`);
  }
}

function parsePort(text: string): number {
  const port = Number(text);
  if (/^\d+$/.test(text) && port >= 1 && port <= 65_535) return port;
  throw new Error(`--port must be an integer from 1 to 65535, not “${text}”.`);
}
