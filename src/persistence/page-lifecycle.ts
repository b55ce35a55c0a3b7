/** Functions that move a field's uncommitted value into the store. They run before any listener. */
export const pendingCommits = new Set<() => void>();

/**
 * Calls `listener` whenever the page may be discarded without further notice. iOS has no
 * `beforeunload`, and ends a background tab without `pagehide`.
 */
export function onPageHidden(listener: () => void): void {
  const commitAndNotify = (): void => {
    for (const commit of pendingCommits) commit();
    pendingCommits.clear();
    listener();
  };
  window.addEventListener("pagehide", commitAndNotify);
  document.addEventListener("visibilitychange", () => {
    if (document.visibilityState === "hidden") commitAndNotify();
  });
}
