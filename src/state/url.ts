import * as v from "valibot";
import { resolveSettings, settingsSchema, type Settings } from "../engine/settings.ts";
import { exampleIds, examples, type ExampleId } from "../examples/examples.ts";
import { getCorpusKey, toCanonicalJson, type Source } from "../runtime/build-config.ts";
import {
  getUserWorkspaces,
  updateWorkspace,
  useStore,
  type LessonPosition,
  type Workspace,
} from "./store.ts";
import { optionValueSchema, type ViewState } from "./schema.ts";
import {
  addWorkspaceCopy,
  createExampleWorkspace,
  isSameProject,
  toProject,
} from "./workspace-factory.ts";

/** A parsed URL fragment, such as `#/map?corpus=moby-dick&k=50&map.x=3`. */
export interface UrlState {
  view: string;
  corpus?: string;
  settings: Settings;
  /** Only the settings that the URL names. */
  explicitSettings?: Partial<Settings>;
  options: ViewState["options"];
  /** The encoded project of a share link. It overrides everything except `view`. */
  share?: string;
  /** A lesson step. It overrides `corpus`, `settings` and `options`. */
  lesson?: LessonPosition;
}

export const LESSONS_VIEW = "lessons";

/** URLs are stored in the browser's history, so settings that hold the user's words are omitted. */
const { extraStopWords: _, excludedTerms: __, ...publicSettings } = settingsSchema.entries;

export function isExampleId(id: string | undefined): id is ExampleId {
  return exampleIds.includes(id as ExampleId);
}

export function formatUrl({ view, corpus, settings, options }: UrlState): string {
  const defaults = getCorpusDefaults(corpus);
  const changed = (Object.keys(publicSettings) as (keyof Settings)[])
    .filter((name) => JSON.stringify(settings[name]) !== JSON.stringify(defaults[name]))
    .map((name) => [name, settings[name] ?? null] as const);
  const pairs = Object.entries({ corpus, ...Object.fromEntries(changed), ...options });
  const query = new URLSearchParams(
    pairs.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  );
  return `#/${view}?${query.toString()}`;
}

/** With the default `view`, the URL opens the view that the step's scene names. */
export function formatLessonUrl({ id, step }: LessonPosition, view = LESSONS_VIEW): string {
  return `#/${view}?${new URLSearchParams({ lesson: id, step: String(step) }).toString()}`;
}

/** Parses a URL fragment. Invalid parameters are ignored, so that a malformed URL still opens. */
export function parseUrl(fragment: string): UrlState {
  const [, view = "", query] = /^#\/([^?]*)\??(.*)/.exec(fragment) ?? [];
  const parameters = new URLSearchParams(query);
  const corpus = parameters.get("corpus") ?? undefined;
  const lessonId = parameters.get("lesson");
  const step = Math.max(1, Number.parseInt(parameters.get("step") ?? "") || 1);
  const pairs = Array.from(parameters, ([name, text]) => [name, parseValue(text)] as const);
  const settings = pairs.filter(
    ([name, value]) =>
      Object.hasOwn(publicSettings, name) &&
      v.is(publicSettings[name as keyof typeof publicSettings], value),
  );
  const options = pairs.filter(
    ([name, value]) => name.includes(".") && v.is(optionValueSchema, value),
  );
  return {
    view,
    corpus,
    share: parameters.get("share") ?? undefined,
    lesson: lessonId ? { id: lessonId, step } : undefined,
    settings: { ...getCorpusDefaults(corpus), ...Object.fromEntries(settings) },
    explicitSettings: Object.fromEntries(settings),
    options: Object.fromEntries(options) as ViewState["options"],
  };
}

/** Returns the initial settings of a corpus. A copy of an example has the example's. */
export function getDefaultSettings(source: Source): Settings {
  return getCorpusDefaults(getCorpusKey(source));
}

export function getCorpusDefaults(corpus: string | undefined): Settings {
  return resolveSettings(isExampleId(corpus) ? examples[corpus].settings : {});
}

function parseValue(text: string): unknown {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return text;
  }
}

/** A copy of an example uses the example's id, so that its URL works in any browser. */
export function formatWorkspaceUrl(
  { id, source, settings, options }: Workspace,
  view: string,
): string {
  const corpus = source.kind === "example" ? source.example : id;
  return formatUrl({ view, corpus, settings, options });
}

/**
 * Returns the id of a workspace that matches `urlState`, or `undefined` if its corpus is unknown. A
 * URL's settings never overwrite the user's: if they differ, a copy is created.
 */
export function resolveUrlWorkspace(urlState: UrlState): string | undefined {
  const { corpus = "", settings, options } = urlState;
  const { workspaces } = useStore.getState();
  const saved = Object.hasOwn(workspaces, corpus) ? workspaces[corpus] : undefined;
  const base = saved ?? (isExampleId(corpus) ? createExampleWorkspace(corpus) : undefined);
  if (!base) return undefined;
  const origin = formatUrl({ ...urlState, view: "" });

  if (isExampleId(corpus) && isUnmodifiedExample(base)) {
    updateWorkspace(corpus, { ...base, settings, options, origin });
    return corpus;
  }
  const requestedKey = getUrlStateKey(urlState);
  if (requestedKey === getUrlStateKey({ settings: getCorpusDefaults(corpus), options: {} }))
    return corpus;
  const related = [base, ...getUserWorkspaces()].filter(
    ({ source }) => getCorpusKey(source) === getCorpusKey(base.source),
  );
  const matching = related.find((workspace) => getUrlStateKey(workspace) === requestedKey);
  if (matching) return matching.id;

  if (!isExampleId(corpus)) {
    const { extraStopWords, excludedTerms } = base.settings;
    const changed = { ...settings, extraStopWords, excludedTerms };
    return addWorkspaceCopy({ ...base, settings: changed, options, origin });
  }
  const unmodified = related.find(isUnmodifiedExample);
  if (!unmodified)
    return addWorkspaceCopy({ ...createExampleWorkspace(corpus), settings, options, origin });
  updateWorkspace(unmodified.id, { settings, options, origin });
  return unmodified.id;
}

/** Applies the settings and options of a URL without a corpus. Whatever it does not name is retained. */
export function applyUrlParameters(id: string, { explicitSettings, options }: UrlState): void {
  const workspace = useStore.getState().workspaces[id];
  const change = {
    settings: { ...workspace.settings, ...explicitSettings },
    options: { ...workspace.options, ...options },
  };
  const changed = { ...workspace, ...change };
  if (isSameProject(toProject(workspace), toProject(changed))) return;
  const isUnmodified = isUnmodifiedExample(workspace);
  const origin = isUnmodified ? formatWorkspaceUrl(changed, "") : workspace.origin;
  updateWorkspace(id, { ...change, origin });
}

/** Whether `workspace` is an example that is unchanged since the menu or a URL opened it. */
export function isUnmodifiedExample(workspace: Workspace): boolean {
  const { source, origin } = workspace;
  if (source.kind !== "example" || (origin && !origin.startsWith("#"))) return false;
  const initial = createExampleWorkspace(source.example);
  const { settings, options } = origin ? parseUrl(origin) : initial;
  return isSameProject(toProject(workspace), toProject({ ...initial, settings, options }));
}

function getUrlStateKey({ settings, options }: Pick<UrlState, "settings" | "options">): string {
  return toCanonicalJson([{ ...settings, extraStopWords: [], excludedTerms: [] }, options]);
}
