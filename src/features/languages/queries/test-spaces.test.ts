import { expect, test } from "vitest";
import { joinLanguages } from "../../../engine/methods/languages/segments.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { buildTestSpaces, getTestSpaces } from "./test-spaces.ts";

const plan = { siteUrl: "", every: 2 };
const buildParallelSpace = (pairCount) =>
  buildSpace(
    joinLanguages(
      Array.from({ length: pairCount }, (_, index) => ({
        texts: { en: `cat${index} dog${index % 3}`, de: `katze${index} hund${index % 3}` },
      })),
    ),
  );

test("an aborted test retains the aligned space, and resumes with the unaligned one", async () => {
  const space = await buildParallelSpace(12);
  const controller = new AbortController();
  await expect(async () => {
    for await (const { builtCount } of buildTestSpaces(space, plan, controller.signal)) {
      if (builtCount === 1) controller.abort();
    }
  }).rejects.toMatchObject({ name: "AbortError" });
  const { aligned, unaligned } = getTestSpaces(space, plan);
  expect([aligned?.documents.length, unaligned]).toEqual([6, undefined]);

  const updates = await Array.fromAsync(buildTestSpaces(space, plan, new AbortController().signal));
  expect([updates[0].builtCount, updates.at(-1).builtCount]).toEqual([1, 2]);
  expect(getTestSpaces(space, plan).aligned).toBe(aligned);
  expect(getTestSpaces(space, plan).unaligned.documents).toHaveLength(12);
});

test("too few aligned texts are an input error", async () => {
  const updates = buildTestSpaces(await buildParallelSpace(3), plan, new AbortController().signal);
  await expect(updates.next()).rejects.toMatchObject({ name: "InputError" });
});
