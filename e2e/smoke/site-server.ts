import { readFileSync } from "node:fs";
import { join } from "node:path";
import { siteHeaders } from "../../src/hosting/headers.ts";
import { StaticHost } from "../support/static-host.ts";

// WebDriver can neither run a script before a page's own nor reach a worker, so the server adds
// the probes.

/** Runs in the page. */
function installPageProbe() {
  const probe = (globalThis.probe = { errors: [], threadCount: 0, blobs: [] });
  const recordError = (error) => probe.errors.push(String(error));
  addEventListener("error", ({ message }) => {
    // This one is no exception: it says that an observer's callback is deferred to the next frame.
    if (!message.startsWith("ResizeObserver loop")) recordError(message);
  });
  addEventListener("unhandledrejection", ({ reason }) => recordError(reason));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => recordError(blockedURI));
  console.error = recordError;
  probe.channel = new BroadcastChannel("threads");
  probe.channel.onmessage = () => probe.threadCount++;
  // WebDriver has no command for downloads, so they are captured.
  const createObjectURL = URL.createObjectURL.bind(URL);
  URL.createObjectURL = (blob) => (probe.blobs.push(blob), createObjectURL(blob));
  HTMLAnchorElement.prototype.click = () => undefined;
}

/** Runs in the build worker, and reports each thread that is sent the solver's memory. */
function installThreadProbe() {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  const channel = new BroadcastChannel("threads");
  globalThis.Worker = class extends Worker {
    postMessage(message) {
      super.postMessage(message);
      if (message.memory) channel.postMessage("started");
    }
  };
}

/** Serves the built site with the probes, and without the service worker, which would isolate it. */
export async function startSiteServer({ isIsolated }) {
  const host = new StaticHost(process.env.LSA_SITE ?? "dist");
  const readSiteFile = (path) => readFileSync(join(host.directory, path), "utf8");
  host.intercept = ({ url }, response) => {
    if (isIsolated) response.setHeaders(new Map(Object.entries(siteHeaders)));
    const send = (type, body) => response.writeHead(200, { "Content-Type": type }).end(body);
    if (url === "/service-worker.js") return response.writeHead(404).end();
    if (url === "/probe.js") return send("text/javascript", `(${String(installPageProbe)})()`);
    if (url.includes("/build.worker-")) {
      return send("text/javascript", `(${String(installThreadProbe)})();${readSiteFile(url)}`);
    }
    if (url !== "/") return false;
    const page = readSiteFile("index.html");
    return send("text/html", page.replace("<script", '<script src="probe.js"></script><script'));
  };
  await host.start();
  return host;
}
