import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { CheckResult } from "./results.ts";

/** Raw counts [[1, 0], [1, 1], [0, 1]] have the singular values √3 and 1. */
const CONSUMER = `
import { buildSpace, readCorpus } from "lsa-explorer";

const bytes = new TextEncoder().encode("id,text\\na,cats dogs\\nb,dogs mice\\n");
const { documents } = await readCorpus([{ name: "pets.csv", bytes }]);
const space = await buildSpace(documents, { weighting: "raw" });
// @ts-expect-error A cosine may be undefined. Without types, this line would pass.
const cosine: number = space.similarity("cats", "mice");
console.log(Array.from(space.singularValues, (value) => (value ** 2).toFixed(4)).join(" "));
`;
const SERVED_PATHS = [
  "",
  "service-worker.js",
  "licences.txt",
  "examples/general-english-licence.txt",
];

/** The environment without the variables that `npm run` sets. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD)/.test(name)),
);

/** Installs the last commit outside the checkout in every way that the manual gives. It takes minutes. */
export async function evaluateInstall(): Promise<CheckResult[]> {
  using temporary = mkdtempDisposableSync(join(tmpdir(), "lsa-install-"));
  const createDirectory = (name: string): string =>
    mkdirSync(join(temporary.path, name), { recursive: true })!;
  const results: CheckResult[] = [];
  async function runCheck(name: string, callback: () => string | Promise<string>): Promise<void> {
    try {
      results.push({ name, passed: true, detail: await callback() });
    } catch (error) {
      const { message, stdout = "" } = error as Error & { stdout?: string };
      results.push({ name, passed: false, detail: message + stdout });
    }
  }

  const clone = createDirectory("clone");
  runCommand(clone, "git", "clone", resolve("."), ".");
  runCommand(clone, "npm", "ci");
  const tarball = join(clone, runCommand(clone, "npm", "pack", "--silent"));
  for (const [form, source] of Object.entries({
    tarball,
    git: `git+${pathToFileURL(clone).href}`,
  })) {
    const project = createDirectory(`${form}-project`);
    await runCheck(`${form}, the command in a project`, () => {
      writeFileSync(join(project, "package.json"), '{ "type": "module" }');
      runCommand(project, "npm", "install", source);
      return checkCommand(project, "npx", "--no", "--", "lsa-explorer");
    });
    await runCheck(`${form}, the library`, () => checkLibrary(project));
    await runCheck(`${form}, global`, () => {
      const prefix = createDirectory(`${form}-global`);
      runCommand(prefix, "npm", "install", "--global", "--prefix", prefix, source);
      return checkCommand(prefix, join(prefix, "bin/lsa-explorer"));
    });
    await runCheck(`${form}, npx`, () =>
      checkCommand(
        createDirectory(`${form}-npx`),
        "npx",
        "--yes",
        "--package",
        source,
        "lsa-explorer",
      ),
    );
  }
  return results;
}

function checkLibrary(project: string): string {
  writeFileSync(join(project, "consumer.ts"), CONSUMER);
  const options = ["--strict", "--module", "nodenext", "--target", "es2023"];
  runCommand(project, resolve("node_modules/.bin/tsc"), ...options, "consumer.ts");
  const stdout = runCommand(project, process.execPath, "consumer.js");
  if (stdout !== "3.0000 1.0000") throw new Error(`σ² is ${stdout}, not 3 and 1.`);
  return "passes strict tsc under nodenext, and gives σ² = 3 and 1 in plain Node";
}

async function checkCommand(cwd: string, command: string, ...args: string[]): Promise<string> {
  const port = await findFreePort();
  // `detached` starts a process group, so the command can be stopped together with npx.
  const child = spawn(command, [...args, "--no-open", "--port", `${port}`], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  if (child.exitCode !== null) throw new Error(`It ended with status ${child.exitCode}.`);
  try {
    for (const path of SERVED_PATHS) {
      const { ok, headers } = await fetch(`http://localhost:${port}/${path}`, { method: "HEAD" });
      if (!ok || !headers.has("Cross-Origin-Embedder-Policy")) throw new Error(`/${path} fails.`);
    }
    return "serves the app, its examples and its licences, isolated";
  } finally {
    process.kill(-child.pid!);
  }
}

async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

function runCommand(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}
