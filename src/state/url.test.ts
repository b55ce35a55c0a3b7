import { beforeEach, describe, expect, test } from "vitest";
import { getUserWorkspaces, updateWorkspace, useStore } from "./store.ts";
import {
  applyUrlParameters,
  resolveUrlWorkspace,
  formatLessonUrl,
  formatUrl,
  getCorpusDefaults,
  parseUrl,
} from "./url.ts";
import { createExampleWorkspace } from "./workspace-factory.ts";

describe("parsing and formatting", () => {
  test.each([
    "#/map?corpus=moby-dick",
    "#/map?corpus=moby-dick&k=50&map.x=3&map.labels=false&map.mode=terms",
    "#/search?corpus=local-a1&stemming=english",
  ])("%s survives a round trip", (url) => {
    expect(formatUrl(parseUrl(url))).toBe(url);
  });

  test("values get their types, and only the named settings are explicit", () => {
    const { settings, explicitSettings, options } = parseUrl("#/map?k=5&a.n=3&a.b=true&a.s=text");
    expect(explicitSettings).toEqual({ k: 5 });
    expect(settings).toEqual({ ...getCorpusDefaults(undefined), k: 5 });
    expect(options).toEqual({ "a.n": 3, "a.b": true, "a.s": "text" });
  });

  test("the user's words are neither written nor read", () => {
    const words = { extraStopWords: ["secret"], excludedTerms: ["secret"] };
    const urlState = parseUrl("#/map?corpus=local-a1");
    const settings = { ...urlState.settings, ...words };
    expect(formatUrl({ ...urlState, settings })).toBe("#/map?corpus=local-a1");
    expect(parseUrl('#/map?excludedTerms=["secret"]').explicitSettings).toEqual({});
  });

  test.each(["", "#", "#/?k=-1&weighting=none-such&a.list=[1]&unknown=1&constructor=1", "#/?%"])(
    "%j gives the defaults",
    (fragment) => {
      const settings = getCorpusDefaults(undefined);
      expect(parseUrl(fragment)).toEqual({ view: "", settings, explicitSettings: {}, options: {} });
    },
  );

  test("a lesson step is at least 1", () => {
    const position = { id: "svd", step: 3 };
    expect(parseUrl(formatLessonUrl(position)).lesson).toEqual(position);
    for (const step of ["0", "-2", "last"])
      expect(parseUrl(`#/lessons?lesson=svd&step=${step}`).lesson.step).toBe(1);
  });
});

describe("the workspace of a URL", () => {
  const ID = "nine-titles";
  const resolveQuery = (query) => resolveUrlWorkspace(parseUrl(`#/map?${query}`));
  const getWorkspace = (id) => useStore.getState().workspaces[id];
  const addEditedExample = () =>
    updateWorkspace(ID, { ...createExampleWorkspace(ID), inputs: { "search.query": "mine" } });

  beforeEach(() => useStore.setState({ workspaces: {} }));

  test.each(["local-unknown", "constructor"])("the corpus %s has none", (corpus) => {
    expect(resolveQuery(`corpus=${corpus}`)).toBeUndefined();
  });

  test("an unmodified example takes each URL's settings without a copy", () => {
    expect([3, 4].map((k) => resolveQuery(`corpus=${ID}&k=${k}`))).toEqual([ID, ID]);
    expect(getUserWorkspaces()).toMatchObject([{ settings: { k: 4 } }]);
  });

  test("a modified example is not overwritten, and URLs share one copy", () => {
    addEditedExample();
    const edited = getWorkspace(ID);
    const copyId = resolveQuery(`corpus=${ID}&k=3`);
    expect(resolveQuery(`corpus=${ID}&k=4`)).toBe(copyId);
    expect(getWorkspace(copyId)).toMatchObject({ title: "Nine titles (2)", settings: { k: 4 } });
    expect(resolveQuery(`corpus=${ID}`)).toBe(ID);
    expect(getWorkspace(ID)).toBe(edited);
  });

  test("a lesson's workspace is never reused", () => {
    addEditedExample();
    const example = createExampleWorkspace(ID);
    const id = `lesson/${ID}`;
    updateWorkspace(id, { ...example, id, settings: { ...example.settings, k: 3 } });
    expect(resolveQuery(`corpus=${ID}&k=3`)).toMatch(/^local-/);
  });

  test("a URL without a corpus changes only what it names", () => {
    addEditedExample();
    applyUrlParameters(ID, parseUrl("#/map?k=3&map.x=2"));
    applyUrlParameters(ID, parseUrl("#/map?stemming=english&map.y=3"));
    expect(getWorkspace(ID)).toMatchObject({
      settings: { k: 3, stemming: "english" },
      options: { "map.x": 2, "map.y": 3 },
      inputs: { "search.query": "mine" },
    });
  });
});
