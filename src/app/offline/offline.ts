import { create } from "zustand";
import { ExampleCache, type CacheState } from "../../hosting/example-cache.ts";
import {
  SERVICE_WORKER,
  VERSION_TAG,
  type SiteFile,
  type OfflineReport,
} from "../../hosting/release.ts";
import { getErrorMessage } from "../../state/notifications.ts";

interface OfflineState {
  /** Whether the app's own files are cached. */
  app: "unavailable" | "saving" | "saved" | "failed";
  /** Whether a reload would load a different version. */
  hasUpdate: boolean;
  isUpdateDismissed: boolean;
  examples: (SiteFile & { copy: CacheState })[];
  /** In bytes. Set while examples are downloading. */
  download?: { received: number; total: number };
  /** The error of the last example download. */
  errorMessage?: string;
}

export const useOffline = create<OfflineState>(() => ({
  app: "unavailable",
  hasUpdate: false,
  isUpdateDismissed: false,
  examples: [],
}));

const siteUrl = new URL(".", document.baseURI).href;

const FIRST_SCREEN_TIMEOUT_SECONDS = 60;
const UPDATE_INTERVAL_MS = 60 * 60_000;

/** Undefined on the development server. */
const pageVersion = document.querySelector<HTMLMetaElement>(`meta[name=${VERSION_TAG}]`)?.content;

/** Installs the service worker after the first screen has rendered, then polls for updates. */
export async function startOffline(): Promise<void> {
  // Service workers are unavailable in an insecure context, or if storage is blocked.
  if (!pageVersion || !("serviceWorker" in navigator)) return;
  useOffline.setState({ app: "saving" });
  await waitForFirstScreen();
  const checkForUpdate = (): void => void checkOffline();
  navigator.serviceWorker.addEventListener("controllerchange", checkForUpdate);
  window.addEventListener("online", checkForUpdate);
  document.addEventListener("visibilitychange", () => document.hidden || checkForUpdate());
  setInterval(checkForUpdate, UPDATE_INTERVAL_MS);
  checkForUpdate();
}

/** Resolves once a view has rendered its summary, or on timeout. */
async function waitForFirstScreen(): Promise<void> {
  for (let seconds = 0; seconds < FIRST_SCREEN_TIMEOUT_SECONDS; seconds++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (document.querySelector('main[aria-busy="false"] .finding:not(:empty)')) return;
  }
}

export async function checkOffline(): Promise<void> {
  try {
    const registration = await registerWorker();
    // Read the local cache state first, since a network request can be slow to fail.
    if (registration.active) await requestWorkerReport(registration.active, false);
    // True if the active service worker is the host's latest after the update.
    const isLatest = await registration.update().then(
      () => waitForActivation(registration),
      () => false,
    );
    const isSaved = await requestWorkerReport(registration.active!, isLatest);
    if (!isSaved) useOffline.setState({ app: "failed" });
    else if (isLatest) await updateExamples();
  } catch (error) {
    const isBlocked = (error as Error).name === "SecurityError";
    useOffline.setState({ app: isBlocked ? "unavailable" : "failed" });
  }
}

async function registerWorker(): Promise<ServiceWorkerRegistration> {
  const script = siteUrl + SERVICE_WORKER;
  const existing = await navigator.serviceWorker.getRegistration();
  if (existing?.active?.scriptURL === script) return existing;
  const registration = await navigator.serviceWorker.register(script);
  if (await waitForActivation(registration)) return registration;
  throw new Error("The service worker could not save the app.");
}

/** Waits for a pending service worker, if any. Resolves to false if it becomes redundant. */
async function waitForActivation(registration: ServiceWorkerRegistration): Promise<boolean> {
  const next = registration.installing ?? registration.waiting;
  while (next && next.state !== "activated" && next.state !== "redundant") {
    await new Promise((resolve) => next.addEventListener("statechange", resolve, { once: true }));
  }
  return next?.state !== "redundant";
}

/** Resolves to true if this version of the app, or a later one, is cached. */
async function requestWorkerReport(worker: ServiceWorker, isLatest: boolean): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(pageVersion, [port2]);
  const report = await new Promise<OfflineReport>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  port1.close();
  const isSame = report.version === pageVersion;
  // Just after a deployment, the page can be newer than its service worker.
  if (isLatest) useOffline.setState({ hasUpdate: !isSame });
  if (!report.hasAppFiles || !(isSame || useOffline.getState().hasUpdate)) return false;
  await refreshExampleStates(report.examples);
  useOffline.setState({ app: "saved" });
  return true;
}

const cache = new ExampleCache(siteUrl);

let abortController = new AbortController();

export function sumBytes(files: SiteFile[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Reads the cache state of `files`. Other tabs and the service worker also write to the cache. */
export async function refreshExampleStates(
  files: SiteFile[] = useOffline.getState().examples,
): Promise<void> {
  if (files.length === 0) return;
  const examples = await Promise.all(
    files.map(async (file) => ({ ...file, copy: await cache.getState(file) })),
  );
  useOffline.setState({ examples });
}

export function saveExamples(): Promise<void> {
  // Otherwise the browser may evict the cache under storage pressure.
  void navigator.storage.persist().catch(() => undefined);
  return downloadExamples(async () => {
    await cache.setShouldCacheAll(true);
    await refreshExampleStates();
    return useOffline.getState().examples.filter(({ copy }) => copy !== "current");
  });
}

/** Downloads the examples that are outdated, or that an interrupted download missed. */
async function updateExamples(): Promise<void> {
  const shouldCacheAll = await cache.shouldCacheAll();
  const staleFiles = useOffline
    .getState()
    .examples.filter(({ copy }) => (shouldCacheAll ? copy !== "current" : copy === "outdated"));
  if (staleFiles.length > 0) await downloadExamples(async () => staleFiles);
}

export async function stopSavingExamples(): Promise<void> {
  abortController.abort();
  await cache.setShouldCacheAll(false);
}

export async function removeExamples(): Promise<void> {
  await stopSavingExamples();
  await cache.removeAllExcept([]);
  useOffline.setState({ errorMessage: undefined });
  await refreshExampleStates();
}

async function downloadExamples(selectFiles: () => Promise<SiteFile[]>): Promise<void> {
  if (useOffline.getState().download) return;
  const { signal } = (abortController = new AbortController());
  const total = sumBytes(useOffline.getState().examples);
  let received = 0;
  const reportProgress = (bytes: number): void =>
    useOffline.setState({ download: { received: (received += bytes), total } });
  useOffline.setState({ errorMessage: undefined, download: { received, total } });
  try {
    const files = await selectFiles();
    reportProgress(total - sumBytes(files));
    for (const file of files)
      await cache.save(file, await fetchExample(file, reportProgress, signal));
  } catch (error) {
    if (!signal.aborted) useOffline.setState({ errorMessage: describeDownloadError(error) });
  }
  await refreshExampleStates().finally(() => useOffline.setState({ download: undefined }));
}

async function fetchExample(
  { path }: SiteFile,
  reportProgress: (bytes: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const response = await fetch(siteUrl + path, { cache: "no-store", signal });
  if (!response.ok) throw new Error(`The site answered ${response.status} for ${path}.`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      reportProgress(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body!.pipeThrough(counter), response).blob();
}

function describeDownloadError(error: unknown): string {
  const { name } = error as Error;
  if (name === "QuotaExceededError") return "This browser’s store is full.";
  // Browsers report a failed download under either name.
  if (name === "TypeError" || name === "AbortError") return "The site cannot be reached.";
  return getErrorMessage(error);
}
