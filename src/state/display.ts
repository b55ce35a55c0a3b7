import { create } from "zustand";

// The display mode: normal, presentation, or embedded in another page.

const initialFragment = location.hash;
const initialParameters = parseParameters(initialFragment);

/** Fixed at page load, because an embedded page never opens the visitor's saved projects. */
export const isEmbedded = initialParameters.has("embed");

export const useDisplay = create(() => ({
  isPresenting: initialParameters.has("present"),
  /** The URL of an embedded page's view in the full app. */
  fullUrl: "#/",
}));

export function setPresenting(isPresenting: boolean): void {
  useDisplay.setState({ isPresenting });
}

/** Links within the app omit `present`, so a URL without it does not end presentation mode. */
export function applyDisplayFlags(fragment: string): void {
  if (parseParameters(fragment).has("present")) setPresenting(true);
}

/** Returns the URL for the address bar, given the `url` of the current view. */
export function getDisplayedUrl(url: string): string {
  if (!isEmbedded) return useDisplay.getState().isPresenting ? withFlag(url, "present") : url;
  // An embedded page saves nothing, so only its initial URL can restore a shared corpus.
  const share = initialParameters.get("share");
  const fullUrl = share ? url.replace(/\?.*|$/, `?share=${share}`) : url;
  if (fullUrl !== useDisplay.getState().fullUrl) useDisplay.setState({ fullUrl });
  return initialFragment;
}

export function withFlag(url: string, flag: "present" | "embed"): string {
  return `${url}${/#.*\?/.test(url) ? "&" : "?"}${flag}`;
}

function parseParameters(fragment: string): URLSearchParams {
  return new URLSearchParams(/\?(.*)/.exec(fragment)?.[1]);
}
