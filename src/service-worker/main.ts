import { EXAMPLES_DIRECTORY, type OfflineReport } from "../hosting/release.ts";
import {
  handleExampleRequest,
  handlePageRequest,
  exampleCache,
  withSiteHeaders,
} from "./request-handlers.ts";
import {
  handleAppFileRequest,
  isAppFile,
  removeOtherReleases,
  restoreAppFiles,
  saveAppFiles,
} from "./app-files.ts";
import { isAppPage, getSitePath, release, worker } from "./site.ts";

// A new release activates immediately. Open pages are unaffected, since it serves their files too.
worker.addEventListener("install", (event) => {
  event.waitUntil(saveAppFiles(event).then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const response = routeRequest(event);
  if (response) event.respondWith(response);
});

worker.addEventListener("message", (event) => event.waitUntil(handleVersionMessage(event)));

/** Returns undefined for a request outside the app, such as for another copy in a subdirectory. */
function routeRequest(event: FetchEvent): Promise<Response> | undefined {
  const { request } = event;
  const path = getSitePath(request.url);
  if (path === undefined || request.method !== "GET") return undefined;
  if (isAppPage(request.url))
    return request.mode === "navigate" ? handlePageRequest(request) : undefined;
  if (isAppFile(path)) return handleAppFileRequest(request).then(withSiteHeaders);
  // The page fetches with "no-store" when it caches an example itself.
  if (!path.startsWith(EXAMPLES_DIRECTORY) || request.cache === "no-store") return undefined;
  return handleExampleRequest(event, path).then(withSiteHeaders);
}

/** `event.data` is the page's version, and `event.ports[0]` receives an `OfflineReport`. */
async function handleVersionMessage(event: ExtendableMessageEvent): Promise<void> {
  // A forced reload leaves a page without its service worker.
  await worker.clients.claim().catch(() => undefined);
  const { version, examples } = release;
  const hasAppFiles = await restoreAppFiles(event).catch(() => false);
  event.ports[0].postMessage({ version, examples, hasAppFiles } satisfies OfflineReport);

  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const isOnlyPage = windows.filter(({ url }) => isAppPage(url)).length === 1;
  if (!isOnlyPage || event.data !== version) return;
  await removeOtherReleases(event);
  await exampleCache.removeAllExcept(examples);
}
