import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { buildWorkedExample, closeTo } from "../../testing/worked-examples.ts";
import { coherence, getOrderVerdict } from "./coherence.ts";
import { splitParagraphs } from "./paragraphs.ts";

/** The word vectors are orthonormal, so every cosine follows from the counts. */
const space = await buildSpace(
  ["ant", "bee", "cat", "dog"].map((word) => ({ id: word, text: word })),
  { weighting: "raw", k: 4 },
);
const getCosines = ({ joints }) => joints.map(({ cosine }) => cosine);

test("adjacent cosines, their mean and deviation, and the shuffled mean follow from the counts", async () => {
  const text = "Ant bee. Ant bee. Bee ant.\n\nCat dog. Cat. Dog cat.";
  const { sentences, paragraphs, withinParagraphs, acrossParagraphs } = await coherence(
    space,
    text,
  );
  const sqrtHalf = Math.SQRT1_2;
  expect(getCosines(sentences)).toEqual(closeTo([1, 1, 0, sqrtHalf, sqrtHalf]));
  const mean = (2 + 2 * sqrtHalf) / 5;
  expect(sentences.cosine!.mean).toBeCloseTo(mean, 5);
  expect(sentences.cosine!.deviation).toBeCloseTo(Math.sqrt(3 / 5 - mean ** 2), 5);
  expect(sentences.shuffles!.mean).toBeCloseTo((4 + 2 * sqrtHalf) / 15, 5);
  expect(withinParagraphs!.mean).toBeCloseTo((4 + 2 * sqrtHalf) / 6, 5);
  expect(acrossParagraphs!.mean).toBeCloseTo(0, 5);
  expect(sentences.joints.map(({ isWeak }) => isWeak)).toEqual([false, false, true, false, false]);
  expect(getCosines(paragraphs)).toEqual(closeTo([0]));
  expect(paragraphs.shuffles).toBeUndefined();
});

test("shuffles are seeded, and the fraction at or above the observed mean matches that of all orders", async () => {
  const getShuffles = async (seed) =>
    (await coherence(space, "Ant. Ant. Bee. Bee.", { seed })).sentences.shuffles!;
  const [first, repeated, otherSeed] = [
    await getShuffles(1),
    await getShuffles(1),
    await getShuffles(2),
  ];
  expect(repeated).toEqual(first);
  expect(otherSeed.means.values).not.toEqual(first.means.values);
  // Of the six patterns, AABB and BBAA keep both pairs together.
  expect(Math.abs(first.asGood / 1000 - 2 / 6)).toBeLessThan(0.05);
  expect(Math.abs(first.means.mean - 1 / 3)).toBeLessThan(0.03);
});

test("a sentence without a vector is skipped, and unknown words count in the overlap", async () => {
  const { sentences } = await coherence(space, "The ant is a zebra. Oh yes! The bee is a zebra.");
  expect(sentences.joints).toMatchObject([
    { from: 0, to: 2, cosine: expect.closeTo(0), overlap: expect.closeTo(0.5) },
  ]);
});

test("a uniform text has no break, and an empty text has no mean", async () => {
  const { sentences } = await coherence(space, "Ant bee. ".repeat(6));
  expect(sentences.joints.some(({ isWeak }) => isWeak)).toBe(false);
  expect(sentences.shuffles!.asGood).toBe(1000);
  expect((await coherence(space, " ")).sentences).toMatchObject({ joints: [], cosine: undefined });
});

test("a text is analyzed again when k changes", async () => {
  const titleSpace = await buildWorkedExample("nine-titles");
  const getCosineAtK = async (k) =>
    getCosines((await coherence(titleSpace.with({ k }), "Human. User.")).sentences)[0];
  expect([await getCosineAtK(2), await getCosineAtK(9)]).toEqual(closeTo([0.8179, -0.3237]));
});

test("paragraphs are split at blank lines, and at line breaks that are not hard wraps", () => {
  const expected = [["One ends here.", "Two follows."], ["Three is apart."]];
  expect(splitParagraphs("One ends\r\nhere. Two follows.\r\n \r\nThree is apart.")).toEqual(
    expected,
  );
  expect(splitParagraphs("One ends here. Two follows.\nThree is apart.")).toEqual(expected);
  const wrapped = "This sentence was wrapped at the margin by an\neditor. So it is one paragraph.";
  expect(splitParagraphs(wrapped).map((sentences) => sentences.length)).toEqual([2]);
});

const grouped = `${"Ant. ".repeat(8)}\n\n${"Bee. ".repeat(8)}`;

test.each([
  ["significant", grouped, false],
  ["in sample", grouped, true],
  ["not significant", "Ant. Ant. Bee. Bee. ".repeat(4), false],
  ["no spread", "Ant. ".repeat(4), false],
  ["too short", "Ant. Bee.", false],
])("the order is judged %s", async (expected, text, isFromCorpus) => {
  expect(getOrderVerdict(await coherence(space, text), "sentences", isFromCorpus)).toBe(expected);
});
