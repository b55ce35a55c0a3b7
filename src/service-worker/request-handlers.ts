import { ExampleCache } from "../hosting/example-cache.ts";
import { siteHeaders } from "../hosting/headers.ts";
import { VERSION_TAG } from "../hosting/release.ts";
import { release, siteUrl } from "./site.ts";

/** How long to wait for the network before serving a cached response. */
const NETWORK_TIMEOUT_MS = 3000;

export const exampleCache = new ExampleCache(siteUrl);

/** Whether the host last served a different release, whose examples may differ. */
let isSuperseded = false;

/** Network first, so that a reload always gets the newest release. */
export async function handlePageRequest(request: Request): Promise<Response> {
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  const networkResponse = await withTimeout(fetchPage(request));
  return networkResponse ?? withSiteHeaders(new Response(release.page, { headers }));
}

async function fetchPage(request: Request): Promise<Response | undefined> {
  const response = await fetch(request, { cache: "reload" });
  if (response.status === 404 || response.status >= 500) return undefined;
  const page = await response.clone().text();
  // Do not add our headers to a login page or to another app at this URL.
  if (!page.includes(VERSION_TAG)) return response;
  isSuperseded = !page.includes(release.version);
  return withSiteHeaders(response);
}

/** Serves a current cached example; otherwise fetches it and caches the response. */
export async function handleExampleRequest(event: FetchEvent, path: string): Promise<Response> {
  const file = release.examples.find((example) => example.path === path);
  const cached = await exampleCache.read(path).catch(() => undefined);
  if (cached && file && !isSuperseded && (await exampleCache.getState(file)) === "current") {
    return cached;
  }
  const pendingResponse = fetch(event.request, { cache: "no-cache" });
  const response = cached ? await withTimeout(pendingResponse) : await pendingResponse;
  if (!response?.ok) return cached ?? response!;
  if (file) {
    const content = response.clone().blob();
    event.waitUntil(content.then((blob) => exampleCache.save(file, blob)).catch(() => undefined));
  }
  return response;
}

export function withSiteHeaders(response: Response): Response {
  if (response.type === "opaque" || response.type === "opaqueredirect") return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(siteHeaders)) {
    // Append, so that the host's own policy also applies.
    if (name === "Content-Security-Policy" && headers.get(name) !== value) {
      headers.append(name, value);
    } else headers.set(name, value);
  }
  return new Response(response.body, { status: response.status, headers });
}

function withTimeout<Result>(promise: Promise<Result>): Promise<Result | undefined> {
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  return Promise.race([promise.catch(() => undefined), timeout]);
}
