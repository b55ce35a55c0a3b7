import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { addServiceWorker } from "../../scripts/site/offline-plugin.ts";

/** A static file server that sets no special headers. */
export class StaticHost {
  directory;
  port = 0;
  /** The requested paths, in order. */
  requests = [];
  /** Called first for each request. Returns true if it has sent the response. */
  intercept;
  #server;

  constructor(directory) {
    this.directory = directory;
    const serve = sirv(directory, { dev: true });
    this.#server = createServer((request, response) => {
      this.requests.push(request.url);
      if (!this.intercept?.(request, response)) serve(request, response);
    });
  }

  get origin() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** A restart uses the same port. */
  async start() {
    await new Promise((resolve) => this.#server.listen(this.port, "127.0.0.1", resolve));
    this.port = this.#server.address().port;
  }

  async stop() {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }

  /** Copies the built site to a sub-path such as "course/lsa". */
  publish(path) {
    cpSync("dist", join(this.directory, path), { recursive: true });
  }

  /** Simulates a new release: every script is renamed, and the old scripts are deleted. */
  async deploy(path, { examples = {} } = {}) {
    this.publish("next");
    const site = join(this.directory, "next");
    const assets = readdirSync(join(site, "assets"));
    const getNextName = (name) => name.replace(/\.js$/, "-next.js");
    const scripts = assets.filter((name) => name.endsWith(".js"));
    const scriptPattern = new RegExp(scripts.join("|"), "g");
    for (const file of ["index.html", ...scripts.map((name) => `assets/${name}`)]) {
      const text = readFileSync(join(site, file), "utf8");
      writeFileSync(join(site, file), text.replace(scriptPattern, getNextName));
      renameSync(join(site, file), join(site, getNextName(file)));
    }
    for (const [name, content] of Object.entries<string>(examples)) {
      writeFileSync(join(site, "examples", name), content);
    }
    await addServiceWorker(site);
    rmSync(join(this.directory, path, "assets"), { recursive: true });
    cpSync(site, join(this.directory, path), { recursive: true });
  }
}
