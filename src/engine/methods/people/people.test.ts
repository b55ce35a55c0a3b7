import { expect, test } from "vitest";
import { buildSpace } from "../../space/build-space.ts";
import { assignReviewers } from "./assign-reviewers.ts";
import { communities } from "./communities.ts";
import { findExperts, listPeople, similarPeople } from "./similar-people.ts";
import { solveByBruteForce } from "./testing/brute-force.ts";
import {
  buildAuthorSpace,
  buildPlantedPeopleSpace,
  createPlantedDocuments,
} from "./testing/planted.ts";

const space = await buildPlantedPeopleSpace();
const getTopic = ({ name }) => name.split(" ")[0];
const uncorrected = { lengthRemedy: "none" } as const;

test("a person is the text of all their documents", () => {
  const getText = (name) =>
    createPlantedDocuments()
      .filter(({ metadata }) => metadata.author === name)
      .map(({ text }) => text)
      .join(" ");
  for (const lengthRemedy of ["none", "centre"] as const) {
    const [{ name, cosine }] = similarPeople(space, "sea  writer1", { lengthRemedy });
    const expected = space.with({ lengthRemedy }).similarity(getText("Sea Writer1"), getText(name));
    expect(cosine).toBeCloseTo(expected, 4);
  }
});

test("prolific people have high mean cosines only without length correction", () => {
  const uncorrectedPeople = listPeople(space, uncorrected);
  expect(uncorrectedPeople.slice(0, 3).map(({ documents }) => documents)).toEqual([120, 120, 120]);
  const getMeanCosine = (people) =>
    people.reduce((sum, entry) => sum + entry.meanCosine, 0) / people.length;
  expect(getMeanCosine(uncorrectedPeople.slice(0, 3))).toBeGreaterThan(
    Math.max(getMeanCosine(uncorrectedPeople.slice(3)), 0.8),
  );
  // With three topics 120° apart, each mean would be (3 − 8 / 2) / 11.
  expect(getMeanCosine(listPeople(space))).toBeCloseTo(-1 / 11, 1);
  for (const { meanCosine } of listPeople(space)) expect(meanCosine).toBeLessThan(0);

  const findUnrelatedPerson = (options) =>
    similarPeople(space, "Sea Writer0", options).find(({ name }) => name === "Law Writer0");
  expect(findUnrelatedPerson({ ...uncorrected, limit: 11 }).cosine).toBeGreaterThan(0.9);
  expect(findUnrelatedPerson({ limit: 11 }).cosine).toBeLessThan(0);
  for (const person of uncorrectedPeople) {
    const nearest = similarPeople(space, person.name, { limit: 3 });
    expect(nearest.map(getTopic)).toEqual(Array(3).fill(getTopic(person)));
  }
});

test("repeating a person's documents five times does not change their direction", async () => {
  const documents = createPlantedDocuments();
  const authored = documents.filter(({ id }) => id.startsWith("Sea-1"));
  const copies = [1, 2, 3, 4, 5].flatMap((copy) =>
    authored.map(({ id, text }) => ({ id: `${id}/${copy}`, text, metadata: { author: "Echo" } })),
  );
  const [duplicate] = similarPeople(
    await buildSpace([...documents, ...copies], { dimensions: 30 }),
    "Echo",
  );
  expect(duplicate.name).toBe("Sea Writer1");
  expect(duplicate.cosine).toBeCloseTo(1, 5);
});

test("the planted topics are recovered as communities, each with its distinctive words", () => {
  const result = communities(space);
  expect(
    result.map(({ members }) => members.map((name) => getTopic({ name })).join()).sort(),
  ).toEqual(["Farm", "Law", "Sea"].map((topic) => Array(4).fill(topic).join()));
  for (const { members, words } of result)
    expect(words[0]).toContain(members[0].split(" ")[0].toLowerCase());
  expect(communities(space, { count: 2 })).toHaveLength(2);
  expect(communities(space.with({ k: 1 }), { ...uncorrected, count: 5 })).toHaveLength(1);
});

test("the experts on a topic are its writers, shown by their own nearest passages", () => {
  const topic = "law1 law2 law3 law4 common1";
  const experts = findExperts(space, topic, { limit: 4 });
  expect(experts.map(getTopic)).toEqual(Array(4).fill("Law"));
  const ranked = space.search(topic, { limit: 1000 });
  for (const { name, passages } of experts) {
    expect(passages).toEqual(
      ranked.filter(({ id }) => id.startsWith(`Law-${name.at(-1)}`)).slice(0, 2),
    );
  }
  expect(findExperts(space, "unheard")).toEqual([]);
});

test("reviewers get the best total that any assignment has, and never their own paper", async () => {
  const reviewers = ["Sea Writer0", "Sea Writer1", "Sea Writer2", "Law Writer0", "Farm Writer1"];
  const papers = [
    { text: "sea1 sea2 sea3", authors: "SEA  writer0" },
    { text: "sea4 sea5 law1", authors: ["Writer1, Sea", "Nobody Known"] },
    { text: "sea6 farm1 sea7", authors: "sea writer0 and seawriter2" },
    { text: "sea8 sea9" },
  ];
  const authored = [[0], [1], [0, 2], []];
  const scores = papers.map(({ text }, paper) => {
    const experts = findExperts(space, text, { limit: 12 });
    return reviewers.map((name, index) =>
      authored[paper].includes(index)
        ? -Infinity
        : experts.find((entry) => entry.name === name).cosine,
    );
  });
  const limits = { perPaper: 2, load: 2 };
  const assignment = await assignReviewers(space, papers, { reviewers, ...limits });
  expect(8 * assignment.meanCosine.assigned).toBeCloseTo(solveByBruteForce(scores, limits), 6);
  expect(assignment.meanCosine.assigned).toBeLessThan(assignment.meanCosine.unlimited);
  expect(assignment.papers.map(({ barred }) => barred.sort())).toEqual(
    authored.map((entry) => entry.map((index) => reviewers[index])),
  );
});

test("a document of the corpus, or its text without authors, is not reviewed by its writer", async () => {
  const { id, text } = createPlantedDocuments()[0];
  const inputs = [{ document: id }, { text }, { text: "unheard" }];
  const { papers } = await assignReviewers(space, inputs, { perPaper: 11 });
  const others = listPeople(space)
    .map(({ name }) => name)
    .filter((name) => name !== "Sea Writer0");
  for (const { reviewers } of papers.slice(0, 2)) {
    expect(reviewers.map(({ name }) => name).sort()).toEqual(others.sort());
  }
  await expect(assignReviewers(space, [{ text }], { perPaper: 12 })).rejects.toThrow("only 11");
  expect(papers[2]).toMatchObject({ reviewers: [], whyNoVector: "no terms" });
});

test("when no assignment exists, the error says why and what would work", async () => {
  const reviewers = ["Sea Writer0", "Law Writer0"];
  const papers = ["sea1", "sea2"].map((text) => ({ id: text, text, authors: "Sea Writer0" }));
  const runAssignment = (limits) => assignReviewers(space, papers, { reviewers, ...limits });
  await expect(runAssignment({ perPaper: 1, load: 1 })).rejects.toMatchObject({
    message: expect.stringMatching(/only if someone reviews their own paper/),
    remedies: [{ change: { load: 2 } }],
  });
  await expect(runAssignment({ perPaper: 2 })).rejects.toThrow(
    "“sea1” needs 2 reviewers, and only 1",
  );
  await expect(runAssignment({ perPaper: 1, load: 1, reviewers: ["Law Writer0"] })).rejects.toThrow(
    "need 2 reviews",
  );
  await expect(runAssignment({ load: 0.5 })).rejects.toThrow(
    "`load` must be a positive integer; received 0.5.",
  );
  expect(await runAssignment({})).toMatchObject({ perPaper: 1, load: 2 });
});

test("a missing field or person is named, and the only writer has no cosine", async () => {
  const singleAuthorSpace = await buildAuthorSpace(["Ann Lee", "Ann Lee", "Ann Lee"]);
  expect(() => listPeople(singleAuthorSpace)).toThrow("No metadata field");
  expect(() => listPeople(singleAuthorSpace, { field: "editor" })).toThrow("“editor” names nobody");
  expect(() => similarPeople(space, "Ann Lee")).toThrow("no “Ann Lee”");
  expect(listPeople(singleAuthorSpace, { field: "author" })).toEqual([
    { name: "Ann Lee", documents: 3, length: 9 },
  ]);
  expect(communities(singleAuthorSpace, { field: "author" })).toEqual([]);
});
