import type { Release } from "../hosting/release.ts";

declare const self: ServiceWorkerGlobalScope;
/** Defined at build time by scripts/site/offline-plugin.ts. */
declare const RELEASE: Release;

export const worker = self;
export const release = RELEASE;
export const siteUrl = self.registration.scope;

/** Such as "assets/map.js", or undefined outside the site. */
export function getSitePath(url: string): string | undefined {
  return url.startsWith(siteUrl) ? url.slice(siteUrl.length).split(/[?#]/)[0] : undefined;
}

export function isAppPage(url: string): boolean {
  return getSitePath(url) === "" || getSitePath(url) === "index.html";
}
