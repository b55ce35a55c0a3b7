import { exampleIds } from "../examples/examples.ts";
import { switchWorkspace, showWorkspace, endLesson } from "./builds.ts";
import { isJsonEqual } from "./json-values.ts";
import {
  formatLessonUrl,
  LESSONS_VIEW,
  parseUrl,
  formatWorkspaceUrl,
  applyUrlParameters,
  resolveUrlWorkspace,
  type UrlState,
} from "./url.ts";
import { getDisplayedUrl, isEmbedded, applyDisplayFlags, useDisplay } from "./display.ts";
import { getErrorMessage, showNotification } from "./notifications.ts";
import {
  storeReturnView,
  readReturnView,
  readLastLocation,
  storeLocation,
} from "../persistence/last-location.ts";
import { useStore, getRequestedId, type LessonPosition } from "./store.ts";
import { addExample } from "./workspaces.ts";

/** The `history.state` of the entries that the app wrote. */
const APP_HISTORY_STATE = "lsa-explorer";
/** Browsers rate-limit `replaceState`, and a dragged slider would exceed the limit. */
const URL_DEBOUNCE_MS = 150;

/** The fragment last read or written. If `location.hash` differs, it has not been read yet. */
let syncedFragment: string | undefined;
let defaultView = "";
/** The last view that the user opened outside the lessons. */
let lastUserView: string | undefined;

/** Opens the current URL, then keeps the URL and the state synchronized. */
export function startUrlSync(initialView: string): void {
  defaultView = initialView;
  let timer: number | undefined;
  useStore.subscribe((state, previous) => {
    if (!state.lesson && state.view !== LESSONS_VIEW) lastUserView = state.view;
    if (previous.lesson && !state.lesson) closeLesson();
    const isSwitch = getRequestedId(state) !== getRequestedId(previous);
    if (isSwitch || state.view !== previous.view || state.lesson !== previous.lesson)
      return writeUrl();
    if (state.workspaces === previous.workspaces) return;
    window.clearTimeout(timer);
    timer = window.setTimeout(writeUrl, URL_DEBOUNCE_MS);
  });
  useDisplay.subscribe(writeUrl);
  window.addEventListener("hashchange", () => void readUrl());
  void readUrl();
}

/** Returns to the user's workspace. It adds a history entry, so Back returns to the lesson. */
export function leaveLesson(): void {
  history.pushState(APP_HISTORY_STATE, "", `#/${useStore.getState().beforeLesson?.view}`);
  void readUrl();
}

async function readUrl(): Promise<void> {
  const fragment = location.hash;
  const { activeId, build, failedBuild, lesson, beforeLesson } = useStore.getState();
  const isPageLoad = !activeId && !build && !failedBuild && !lesson;
  // A reload during a URL write can lose `history.state`.
  const isAppEntry = history.state === APP_HISTORY_STATE || (isPageLoad && wasReloaded());
  const urlState = parseUrl(fragment);
  const last = isPageLoad ? readLastLocation() : undefined;
  syncedFragment = undefined;
  if (!isAppEntry) applyDisplayFlags(fragment);
  const lacksCorpus = urlState.corpus === undefined && urlState.share === undefined;
  const hasParameters =
    Object.keys({ ...urlState.explicitSettings, ...urlState.options }).length > 0;
  // During a lesson, a navigation link shows the lesson's space in another view.
  const isViewChange = lacksCorpus && !isAppEntry && ![LESSONS_VIEW, ""].includes(urlState.view);
  const position = urlState.lesson ?? (isViewChange ? lesson : undefined);
  if (position) {
    openLesson(position, urlState, last);
    if (isViewChange && !urlState.lesson && activeId && hasParameters) {
      applyUrlParameters(activeId, urlState);
      void showWorkspace(activeId);
    }
    syncedFragment = fragment;
    return writeUrl();
  }
  endLesson(urlState.view || beforeLesson?.view);
  useStore.setState({
    view: urlState.view || (lacksCorpus && (last ?? beforeLesson)?.view) || defaultView,
  });

  let id: string | undefined;
  if (urlState.share !== undefined) id = await openLink(urlState.share);
  // Back and Forward change only the view, and a reload uses the stored state.
  else if (isAppEntry && (!isPageLoad || last?.isFromThisTab)) id = undefined;
  else if (urlState.corpus !== undefined) {
    id = resolveUrlWorkspace(urlState);
    showNotification(id ? undefined : describeUnknownCorpus(urlState.corpus));
  }
  if (location.hash !== fragment) return;
  syncedFragment = fragment;
  const returnId = (last ?? beforeLesson)?.id;
  const isKnown = returnId !== undefined && returnId in useStore.getState().workspaces;
  if (lacksCorpus && !isAppEntry && hasParameters) {
    id = isKnown ? returnId : (getRequestedId(useStore.getState()) ?? exampleIds[0]);
    if (id === exampleIds[0]) addExample(exampleIds[0]);
    applyUrlParameters(id, urlState);
  }
  const pendingShow =
    id || isPageLoad || lesson
      ? showWorkspaceOrExample(id ?? (isKnown ? returnId : undefined))
      : undefined;
  writeUrl();
  await pendingShow;
}

/** The lesson panel applies the step's scene. `last` is set only on page load. */
function openLesson(position: LessonPosition, { view }: UrlState, last?: { id: string }): void {
  const state = useStore.getState();
  if (!state.lesson) {
    const recovered = isEmbedded || getRequestedId(state) ? undefined : readReturnView();
    const returnView = recovered ?? (lastUserView || LESSONS_VIEW);
    const beforeLesson = { id: getRequestedId(state) ?? last?.id, view: returnView };
    if (!isEmbedded) storeReturnView(returnView);
    switchWorkspace(undefined, { lesson: position, beforeLesson, view });
  } else {
    const isViewChange = isJsonEqual(position, state.lesson) && view !== LESSONS_VIEW;
    useStore.setState(isViewChange ? { view } : { lesson: position });
  }
}

function closeLesson(): void {
  if (!isEmbedded) storeReturnView(undefined);
  // Opening a corpus ends the lesson without a new URL. Add an entry, so that Back returns to it.
  if (location.hash === syncedFragment) history.pushState(APP_HISTORY_STATE, "", syncedFragment);
}

function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload";
}

async function openLink(code: string): Promise<string | undefined> {
  showNotification(undefined);
  try {
    const { resolveLinkWorkspace } = await import("./share.ts");
    return await resolveLinkWorkspace(code);
  } catch (error) {
    showNotification(`This link cannot be opened. ${getErrorMessage(error)}`);
    return undefined;
  }
}

function describeUnknownCorpus(corpus: string): string {
  return corpus.startsWith("local-")
    ? "This URL names a corpus that is not saved in this browser. A URL never contains the text. To send someone a corpus, use Share."
    : "This URL names an example that LSA Explorer does not have.";
}

/** Shows workspace `id` or, if its build fails and no space is open, the first example. */
async function showWorkspaceOrExample(id: string = exampleIds[0]): Promise<void> {
  if (id === exampleIds[0]) addExample(id);
  await showWorkspace(id);
  const { activeId, failedBuild } = useStore.getState();
  if (activeId || failedBuild?.buildConfig.source.kind !== "files") return;
  await showWorkspaceOrExample();
  if (!useStore.getState().build) useStore.setState({ failedBuild });
}

function writeUrl(): void {
  const state = useStore.getState();
  const id = getRequestedId(state);
  const { lesson, view } = state;
  if (!(id || lesson) || location.hash !== syncedFragment) return;
  if (!isEmbedded && !lesson) storeLocation({ id: id!, view });
  const url = getDisplayedUrl(
    lesson ? formatLessonUrl(lesson, view) : formatWorkspaceUrl(state.workspaces[id!], view),
  );
  if (url !== syncedFragment || history.state !== APP_HISTORY_STATE)
    history.replaceState(APP_HISTORY_STATE, "", url);
  syncedFragment = location.hash;
}
