/** A file of the built site. */
export interface SiteFile {
  /** Within the site, such as "examples/moby-dick.json". */
  path: string;
  bytes: number;
  /** As in subresource integrity: "sha256-" and the digest in base64. */
  integrity: string;
}

/** The manifest of one build of the site, embedded in its service worker. */
export interface Release {
  /** A digest of the page and all files. */
  version: string;
  /** The text of index.html, embedded because hosts rewrite and redirect it. */
  page: string;
  appFiles: SiteFile[];
  /** The large examples, which are cached on demand. */
  examples: SiteFile[];
}

/** The service worker's response to a page's version message. */
export interface OfflineReport extends Pick<Release, "version" | "examples"> {
  hasAppFiles: boolean;
}

export const SERVICE_WORKER = "service-worker.js";
export const EXAMPLES_DIRECTORY = "examples/";
/** Examples smaller than this are precached with the app. */
export const LARGE_EXAMPLE_BYTES = 500_000;
/** The name of the `meta` tag that holds a page's version. */
export const VERSION_TAG = "lsa-explorer-version";

/** Cache storage is per origin, so the name includes `siteUrl` to separate copies of the site. */
export function getCacheName(contents: "app" | "examples", siteUrl: string): string {
  return `lsa-explorer ${contents} ${siteUrl}`;
}
