import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { App } from "./support/app.ts";
import { expect, test as base } from "./support/fixtures.ts";

const { bin, version } = JSON.parse(readFileSync("package.json", "utf8"));
const COMMAND = bin["lsa-explorer"];
const isLinux = process.platform === "linux";

const runCommand = (...args) =>
  spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", timeout: 60_000 });

async function listenOn(port, host) {
  const server = createServer().listen(port, host);
  await once(server, "listening");
  return server;
}

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  port: async ({}, provide) => {
    const server = await listenOn(0, "127.0.0.1");
    const { port } = server.address();
    await once(server.close(), "close");
    await provide(String(port));
  },
  baseURL: ({ port }, provide) => provide(`http://localhost:${port}/`),
  /** Starts the command and returns its first output. */
  start: async ({ port }, provide) => {
    let child;
    await provide(async (args, env = process.env) => {
      child = spawn(process.execPath, [COMMAND, "--port", port, ...args], { env });
      return String(await once(child.stdout, "data"));
    });
    child.kill();
  },
});

test("it serves the app isolated, and nothing beside it", async ({ start, page, baseURL }) => {
  expect(await start(["--no-open"])).toContain(baseURL);
  await new App(page).open();
  for (const scope of [page, page.workers()[0]]) {
    expect(await scope.evaluate(() => crossOriginIsolated)).toBe(true);
  }
  const script = await fetch(page.workers()[0].url(), { headers: { Range: "bytes=5-2" } });
  expect(script.headers.get("Content-Security-Policy")).toContain("default-src 'self'");
  for (const path of ["..%2fpackage.json", "%00", "%E0%A4%A"]) {
    expect((await fetch(baseURL + path)).status).toBe(404);
  }
  const licences = await (await fetch(`${baseURL}licences.txt`)).text();
  for (const part of ["react-dom", "mammoth", "PDF.js", "SIL OPEN FONT", "Princeton"]) {
    expect(licences.includes(part), part).toBe(true);
  }
});

test("it opens the browser, and listens on loopback only", async ({ start, port }, info) => {
  test.skip(!isLinux, "Elsewhere the real browser would open.");
  const [browser, opened] = [info.outputPath("browser"), info.outputPath("opened")];
  writeFileSync(browser, `#!/bin/sh\necho "$1" > '${opened}'\n`, { mode: 0o755 });
  await start([], { PATH: process.env.PATH, BROWSER: browser });
  await expect
    .poll(() => existsSync(opened) && readFileSync(opened, "utf8"))
    .toBe(`http://localhost:${port}/\n`);
  // This would fail if the command listened on every interface.
  (await listenOn(port, "127.0.0.2")).close();
});

test("it goes on serving on a machine with no browser", async ({ start, page }) => {
  test.skip(!isLinux, "Elsewhere the real browser would open.");
  await start([], { PATH: "" });
  await new App(page).open();
});

test("it prints its help and its version", () => {
  expect(runCommand("--version")).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(runCommand("--help")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/--port.*default: 4173[^]*--no-open/),
  });
});

test("a busy port, a bad port and an unknown flag get a message and a failure", async ({
  port,
}) => {
  const other = await listenOn(port, "127.0.0.1");
  for (const [args, message] of Object.entries({
    [`--port ${port}`]: `Port ${port} is in use`,
    "--port 65536": "from 1 to 65535, not “65536”",
    "--port 80a": "not “80a”",
    "--port": "argument missing",
    "--prot 1": "Unknown option '--prot'",
  })) {
    const { status, stderr } = runCommand("--no-open", ...args.split(" "));
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  other.close();
});
