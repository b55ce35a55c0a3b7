import { mean, range } from "d3";
import { describe, expect, test } from "vitest";
import { buildPlantedSpace } from "../../../engine/layout/testing/planted.ts";
import { comparePrecisions } from "../../../engine/methods/search/retrieval.ts";
import { createRandom, toShuffled } from "../../../engine/random.ts";
import { buildSpace } from "../../../engine/space/build-space.ts";
import { buildWorkedExample } from "../../../engine/testing/worked-examples.ts";
import {
  getDefaultTexts,
  getListPage,
  getListTable,
  getPairDetails,
} from "../../compare/queries/index.ts";
import { getRatings } from "../../synonyms/queries/ratings.ts";
import { evaluateCollection } from "./evaluation.ts";
import { getFilterPage, getFilterTable } from "./filter.ts";
import { getResultTable, searchDocuments } from "./results.ts";

const random = createRandom(3);
const letters = "abcdefghijklmnopqrst".split("");
const words = letters.flatMap((firstLetter) =>
  letters.map((secondLetter) => `q${firstLetter}${secondLetter}`),
);
const drawText = (length = 12, vocabulary = words) =>
  range(length)
    .map(() => vocabulary[Math.floor(random() * vocabulary.length)])
    .join(" ");
const drawTexts = (count, vocabulary = words) => range(count).map(() => drawText(12, vocabulary));
const noiseSpace = await buildSpace(
  range(400).map((index) => ({ id: `d${index}`, text: drawText(30) })),
  { k: 40, dimensions: 40 },
);
const titles = await buildWorkedExample("nine-titles");
const page = { offset: 0, count: 12, order: "best" } as const;
const filterOptions = {
  minVerdict: "above chance",
  minCosine: 0.5,
  offset: 0,
  count: 5,
} as const;

describe("an @id that names no document", () => {
  test("has no cosine in Compare", () => {
    const details = getPairDetails(titles, { pair: ["@human", "human"], lists: {} });
    expect([details.cosine, details.texts[0].missingId]).toEqual([undefined, "human"]);
    const list = { pairing: "many" as const, texts: ["@c1", "@human", "@c2"] };
    const { missingIds, rows } = getListPage(titles, { list, ...page });
    expect([missingIds, rows[1].cosine]).toEqual([["human"], undefined]);
  });

  test("has no hits in Search", () => {
    const result = searchDocuments(titles, { text: "@human", like: [], filter: {}, ...page });
    expect([result.missingIds, result.lsa, result.keywords]).toEqual([["human"], [], []]);
  });

  test("is reported from both boxes of the filter", async () => {
    const request = { profile: "@human\n@m3", batch: "@graph\n@m4", ...filterOptions };
    const { missingIds, interestCount, rows } = await getFilterPage(titles, request);
    expect([missingIds, interestCount]).toEqual([["human", "graph"], 1]);
    expect(rows.filter(({ passes }) => passes).map(({ id }) => id)).toEqual(["m4"]);
  });

  test("is left out of an evaluation, and of rated pairs", async () => {
    const { queries, unmatched } = await evaluateCollection(titles, {
      queries: ["@human", "@m3"].map((text) => ({ id: text, text })),
      judgements: ["@human", "@m3"].map((query) => ({ query, relevant: ["m3", "m4"] })),
    });
    expect(queries).toMatchObject([{ id: "@m3", relevant: 1, hasVector: true }]);
    expect(unmatched.missingIds).toEqual(["human"]);
    const text = "@c1, @c2, 8\n@c1, @m1, 1\n@human, user, 9";
    expect(await getRatings(titles, { text, namedTexts: "", rows: [0, 5] })).toMatchObject({
      scored: 2,
      missingIds: ["human"],
    });
  });
});

describe("the count of pairs above chance", () => {
  const isSignificant = (pairing, texts) =>
    getListPage(noiseSpace, { list: { pairing, texts }, ...page }).aboveBaseline!.isSignificant;

  test.each(["many", "pairs", "all"])("in %s is significant only for related texts", (pairing) => {
    const runs = range(60).map(() => isSignificant(pairing, drawTexts(30)));
    expect(mean(runs, Number)).toBeLessThanOrEqual(0.1);
    expect(isSignificant(pairing, drawTexts(30, words.slice(0, 15)))).toBe(true);
  });

  test("is not raised by the view's own choice of documents", () => {
    const texts = getDefaultTexts(noiseSpace, {}).documents;
    const { aboveBaseline } = getListPage(noiseSpace, {
      list: { pairing: "many", texts },
      ...page,
    });
    expect(aboveBaseline!.aboveCount).toBeLessThanOrEqual(2);
  });
});

test("the filter holds its false-positive rate with 20 interests, and passes related texts", async () => {
  const interests = drawTexts(20);
  const getPassRate = async (texts) => {
    const request = { profile: interests.join("\n"), batch: texts.join("\n"), ...filterOptions };
    return (await getFilterPage(noiseSpace, request)).passedCount / texts.length;
  };
  expect(await getPassRate(drawTexts(400))).toBeLessThanOrEqual(0.1);
  expect(await getPassRate(interests.map((text) => `${text} ${drawText(4)}`))).toBe(1);
});

test("exports name the baseline, its held length, or its absence", async () => {
  const list = { pairing: "pairs" as const, texts: [drawText(500), drawText(), "human", "user"] };
  const [sampler, heldLength] = getListTable(noiseSpace, list).rows[0].slice(-2);
  expect(sampler).toBe("passages");
  expect(heldLength).toBeLessThan(500);
  const tables = [
    getListTable(titles, { pairing: "pairs", texts: ["human", "user"] }),
    getResultTable(titles, { text: "human", like: [] }),
    await getFilterTable(titles, { profile: "human", batch: "user", ...filterOptions }),
  ];
  for (const { columns, rows } of tables) {
    expect(rows[0]).toHaveLength(columns.length);
    expect(rows[0][columns.indexOf("baseline")]).toBe("none: corpus too small");
  }
});

describe("evaluation", () => {
  test("makes no queries until the user supplies judgements or picks a field", async () => {
    expect((await evaluateCollection(noiseSpace, {})).queries).toEqual([]);
    expect((await evaluateCollection(titles, {})).queries).toEqual([]);
    expect((await evaluateCollection(titles, { field: "topic" })).queries).toHaveLength(9);
  });

  test("finds no better method and no better k under random judgements", async () => {
    const ids = noiseSpace.documents.map(({ id }) => id);
    const ks = [2, 5, 10, 15, 20, 30];
    let [methodClaimCount, kClaimCount] = [0, 0];
    for (let run = 0; run < 40; run++) {
      const queries = drawTexts(20).map((text, index) => ({ id: String(index), text }));
      const judgements = queries.map(({ id }) => ({
        query: id,
        relevant: toShuffled(ids, random).slice(0, 8),
      }));
      const { lsa, keywords } = await evaluateCollection(noiseSpace, { queries, judgements });
      const precisions = lsa!.averagePrecisions;
      if (comparePrecisions(precisions, keywords!.averagePrecisions).winner) methodClaimCount++;
      const others = await Promise.all(
        ks.map(
          async (k) =>
            (await evaluateCollection(noiseSpace.with({ k }), { queries, judgements })).lsa,
        ),
      );
      const isBetter = (other) =>
        comparePrecisions(other.averagePrecisions, precisions, ks.length).winner === "first";
      if (others.some(isBetter)) kClaimCount++;
    }
    expect(Math.max(methodClaimCount, kClaimCount)).toBeLessThanOrEqual(4);
  });

  test("finds LSA ahead where one word stands for a planted topic", async () => {
    const space = await buildPlantedSpace(100, 5);
    const relevant = space.documents.filter((_, index) => index % 5 === 0).map(({ id }) => id);
    const queries = space.terms
      .filter((term) => term.endsWith("qsea"))
      .map((text) => ({ id: text, text }));
    const judgements = queries.map(({ id }) => ({ query: id, relevant }));
    const { lsa, keywords } = await evaluateCollection(space, { queries, judgements });
    const { winner } = comparePrecisions(lsa!.averagePrecisions, keywords!.averagePrecisions);
    expect(winner).toBe("first");
  });
});
