import { hash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build, type Plugin } from "vite";
import { siteHeaders } from "../../src/hosting/headers.ts";
import {
  EXAMPLES_DIRECTORY,
  LARGE_EXAMPLE_BYTES,
  SERVICE_WORKER,
  VERSION_TAG,
  type Release,
  type SiteFile,
} from "../../src/hosting/release.ts";

const ENTRY = join(import.meta.dirname, "../../src/service-worker/main.ts");
const PAGE = "index.html";
/** Browsers with service workers use WOFF2 instead of WOFF, and hosts hide dotfiles. */
const NEVER_FETCHED = /\.woff$|(^|\/)\./;

/** Adds a CSP `meta` tag and a service worker, for hosts that send no special headers. */
export function createOfflinePlugin(): Plugin {
  const policy = "Content-Security-Policy";
  return {
    name: "offline",
    apply: "build",
    transformIndexHtml: () => [
      { tag: "meta", attrs: { "http-equiv": policy, content: siteHeaders[policy] } },
      { tag: "meta", attrs: { name: VERSION_TAG, content: "" } },
    ],
    writeBundle: ({ dir }) => addServiceWorker(dir!),
  };
}

/** Writes the version into the page in `directory` and builds the service worker for its files. */
export async function addServiceWorker(directory: string): Promise<void> {
  const release = readRelease(directory);
  writeFileSync(join(directory, PAGE), release.page);
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    define: { RELEASE: JSON.stringify(release), "process.env.NODE_ENV": '"production"' },
    build: {
      outDir: directory,
      emptyOutDir: false,
      lib: { entry: ENTRY, formats: ["iife"], name: "worker", fileName: () => SERVICE_WORKER },
    },
  });
}

function readRelease(directory: string): Release {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => path !== PAGE && path !== SERVICE_WORKER && !NEVER_FETCHED.test(path))
    .sort()
    .map((path): SiteFile => {
      const content = readFileSync(join(directory, path));
      return {
        path,
        bytes: content.length,
        integrity: `sha256-${hash("sha256", content, "base64")}`,
      };
    });
  const page = readFileSync(join(directory, PAGE), "utf8");
  const version = hash("sha256", JSON.stringify([page, files]), "hex").slice(0, 16);
  return {
    version,
    page: page.replace(new RegExp(`(?<="${VERSION_TAG}" content=")\\w*`), version),
    appFiles: files.filter((file) => !isLargeExample(file)),
    examples: files.filter(isLargeExample),
  };
}

function isLargeExample({ path, bytes }: SiteFile): boolean {
  return path.startsWith(EXAMPLES_DIRECTORY) && bytes >= LARGE_EXAMPLE_BYTES;
}
