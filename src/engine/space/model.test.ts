import { expect, test } from "vitest";
import { createTopicCorpus } from "../../../e2e/support/corpora.ts";
import { resolveSettings } from "../settings.ts";
import { buildSpace } from "./build-space.ts";
import { getReusableStages } from "./model.ts";

test.each([
  [{ k: 1, method: "context" }, "tokens counts weights decomposition"],
  [
    { weighting: { local: "log", global: "entropy", unitLength: true } },
    "tokens counts weights decomposition",
  ],
  [{ dimensions: 1 }, "tokens counts weights"],
  [{ weighting: "raw" }, "tokens counts"],
  [{ keepCase: true, weighting: "raw" }, "tokens"],
])("after a change to %j these stages are reusable: %s", async (change, stages) => {
  const { model } = await buildSpace(["cat dog", "dog fish"]);
  expect(Object.keys(getReusableStages(model, resolveSettings(change))).join(" ")).toBe(stages);
});

test.each([
  [[], {}, /needs at least two documents\. This corpus has none/],
  [["one text"], {}, /needs at least two documents\. This corpus has one/],
  [["…", "!"], {}, /contain no words/],
  [["same text", "same text"], {}, /Every document has the same terms/],
  [
    [
      { id: "a", text: "x" },
      { id: "a", text: "y" },
    ],
    {},
    /Two documents have the id “a”/,
  ],
  [["x", { body: "y" }], {}, /Document 2 has no text/],
  [["x", "y"], { dimensions: 0 }, /“dimensions”/],
  [["x", "y"], { weighting: "bm25" }, /“weighting”/],
  [["x", "y"], { dimension: 2 }, /“dimension”/],
])("%j with %j is rejected with its cause", async (texts, options, message) => {
  await expect(buildSpace(texts, options)).rejects.toThrow(message);
});

test("when a filter removes everything, the error names it and its suggested change disables it", async () => {
  const error = await buildSpace(["1 2", "3 4"]).catch((thrown) => thrown);
  expect(error.message).toBe("No terms are left after removing numbers.");
  expect((await buildSpace(["1 2", "3 4"], error.remedies[0].change)).terms).toHaveLength(4);
});

test("a build reports its stages in order, and can be cancelled in any of them", async () => {
  const records = createTopicCorpus();
  const stages = new Set();
  await buildSpace(records, { onProgress: ({ stage }) => stages.add(stage) });
  expect([...stages]).toEqual(["counting", "weighting", "decomposing"]);

  for (const cancelIn of stages) {
    const cancellation = new AbortController();
    const onProgress = ({ stage }) => stage === cancelIn && cancellation.abort();
    await expect(
      buildSpace(records, { signal: cancellation.signal, onProgress }),
    ).rejects.toMatchObject({ name: "AbortError" });
  }
});
