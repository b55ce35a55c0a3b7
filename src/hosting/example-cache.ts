import { getCacheName, LARGE_EXAMPLE_BYTES, type SiteFile } from "./release.ts";

const INTEGRITY_HEADER = "Lsa-Explorer-Integrity";
/** An empty entry that records the request to cache every example, including future ones. */
const CACHE_ALL_KEY = "wants-all";

/** An "outdated" entry is from an earlier release, and is served until it is replaced. */
export type CacheState = "current" | "outdated" | "missing";

/** The examples that are saved for offline use. The page and the service worker share them. */
export class ExampleCache {
  readonly #siteUrl: string;
  readonly #name: string;

  constructor(siteUrl: string) {
    this.#siteUrl = siteUrl;
    this.#name = getCacheName("examples", siteUrl);
  }

  read(path: string): Promise<Response | undefined> {
    return caches.match(this.#siteUrl + path, { cacheName: this.#name });
  }

  async getState({ path, integrity }: SiteFile): Promise<CacheState> {
    const cached = await this.read(path);
    if (!cached) return "missing";
    return cached.headers.get(INTEGRITY_HEADER) === integrity ? "current" : "outdated";
  }

  /** Throws unless `content` matches `integrity`, so that a host's error page is never cached. */
  async save({ path, integrity }: SiteFile, content: Blob): Promise<void> {
    if ((await computeIntegrity(content)) !== integrity) {
      throw new Error(`The download of ${path} does not match its checksum.`);
    }
    await this.#put(path, new Response(content, { headers: { [INTEGRITY_HEADER]: integrity } }));
  }

  /**
   * Saves a large example that was fetched and parsed without the service worker, as on a first
   * visit. If it is not the release's file, its digest marks it as outdated.
   */
  async saveIfMissing(path: string, content: Blob): Promise<void> {
    if (content.size < LARGE_EXAMPLE_BYTES || (await this.read(path))) return;
    const headers = { [INTEGRITY_HEADER]: await computeIntegrity(content) };
    await this.#put(path, new Response(content, { headers }));
  }

  async shouldCacheAll(): Promise<boolean> {
    return (await this.read(CACHE_ALL_KEY)) !== undefined;
  }

  async setShouldCacheAll(shouldCacheAll: boolean): Promise<void> {
    if (shouldCacheAll) await this.#put(CACHE_ALL_KEY, new Response());
    else await (await caches.open(this.#name)).delete(this.#siteUrl + CACHE_ALL_KEY);
  }

  async removeAllExcept(retained: SiteFile[]): Promise<void> {
    const paths = [CACHE_ALL_KEY, ...retained.map(({ path }) => path)];
    const cache = await caches.open(this.#name);
    for (const request of await cache.keys()) {
      if (!paths.includes(request.url.slice(this.#siteUrl.length))) await cache.delete(request);
    }
  }

  async #put(path: string, response: Response): Promise<void> {
    await (await caches.open(this.#name)).put(this.#siteUrl + path, response);
  }
}

async function computeIntegrity(content: Blob): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", await content.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}
