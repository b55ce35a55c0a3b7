import { PrecacheController } from "workbox-precaching";
import { getCacheName, type SiteFile } from "../hosting/release.ts";
import { release, siteUrl, worker } from "./site.ts";

// All releases share one cache, so an update fetches only what changed, and a page of an earlier
// release still finds its own files.

/** File names in this directory contain a content hash. */
const ASSETS = "assets/";
/** Workbox fetches files sequentially, so this many controllers run in parallel. */
const CONCURRENCY = 4;

const cacheName = getCacheName("app", siteUrl);
const precache = createPrecache(release.appFiles);

function createPrecache(files: SiteFile[]): PrecacheController {
  const controller = new PrecacheController({ cacheName });
  controller.addToCacheList(
    files.map(({ path, integrity }) => ({
      url: path,
      integrity,
      revision: path.startsWith(ASSETS) ? null : integrity,
    })),
  );
  return controller;
}

/** Matches the files of any release. */
export function isAppFile(path: string): boolean {
  return path.startsWith(ASSETS) || precache.getCacheKeyForURL(path) !== undefined;
}

export async function handleAppFileRequest(request: Request): Promise<Response> {
  const key = precache.getCacheKeyForURL(request.url) ?? request.url;
  const cached = await caches.match(key, { cacheName, ignoreVary: true }).catch(() => undefined);
  return cached ?? fetch(request);
}

export async function saveAppFiles(event: ExtendableEvent): Promise<void> {
  const controllers = Array.from({ length: CONCURRENCY }, (_, shard) =>
    createPrecache(release.appFiles.filter((_file, index) => index % CONCURRENCY === shard)),
  );
  await navigator.locks.request(cacheName, () =>
    Promise.all(controllers.map((shard) => shard.install(event))),
  );
}

/** Refetches missing files, as after another app clears the cache. True if all are cached. */
export async function restoreAppFiles(event: ExtendableEvent): Promise<boolean> {
  for (const [url, cacheKey] of await listMissingFiles()) {
    const params = { cacheKey, integrity: precache.getIntegrityForCacheKey(cacheKey) };
    await Promise.all(precache.strategy.handleAll({ event, request: url, params }));
  }
  return (await listMissingFiles()).length === 0;
}

async function listMissingFiles(): Promise<[url: string, cacheKey: string][]> {
  const cached = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  return [...precache.getURLsToCacheKeys()].filter(([, cacheKey]) => !cached.has(cacheKey));
}

export async function removeOtherReleases(event: ExtendableEvent): Promise<void> {
  await navigator.locks.request(cacheName, { ifAvailable: true }, async (lock) => {
    const { installing, waiting } = worker.registration;
    // While another release installs, its files would look obsolete.
    if (lock && !installing && !waiting) await precache.activate(event);
  });
}
