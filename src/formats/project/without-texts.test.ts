import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { buildSpace } from "../../engine/space/build-space.ts";
import { applyEdits } from "./edits.ts";
import { encodeFiles } from "./files.ts";
import { packProject } from "./project-file.ts";
import { readProject, writeProject } from "./space-file.ts";

// Every private value contains "secret", so one search of the unzipped bytes finds any leak.
const documents = [
  ["canteen food cold secretstop", "secretfile.txt", 0],
  ["canteen food warm secretterm secretrare", "secretfile.txt", 1],
  ["secretoriginal", "secretother.txt", 0],
  ["secretexcluded canteen", "secretthird.txt", 0],
  ["warm office secretterm secretstop", "secretfourth.txt", 0],
].map(([text, source, position], index) => ({
  id: `secretid${index}`,
  text,
  source,
  position,
  metadata: { secretfield: `secretname${index}@example.org`, age: 987_650 + index, team: "blue" },
}));
const edits = {
  texts: [{ id: "secretid2", text: "cold office secretedit" }],
  excluded: ["secretid3"],
  detached: [{ texts: [{ id: "secretid9", text: "secretdetached" }], excluded: [] }],
};
const space = await buildSpace(applyEdits(documents, edits), {
  extraStopWords: ["secretstop"],
  excludedTerms: ["secretterm"],
  minDocuments: 2,
  k: 3,
});

/** Every distinct private value in the entry names and contents of a zip. */
function findLeaks(bytes) {
  const entries = Object.entries(unzipSync(bytes));
  const text = entries.map(([name, content]) => `${name} ${strFromU8(content, true)}`).join(" ");
  return [...new Set(text.match(/secret[a-z]*|98765|blue/gi))].sort();
}

async function packTestProject(withTexts) {
  const source = {
    kind: "files",
    filesId: "secretfiles",
    options: { idColumn: "secretcolumn" },
    provenance: { description: "secretprovenance" },
  };
  const project = {
    title: "secrettitle.csv",
    recipe: { source, edits, settings: space.settings },
    selection: [{ kind: "document", id: "secretselection" }],
    options: { "map.x": 2 },
    inputs: { "search.query": "secretinput" },
  };
  const corpus = { documents, report: { files: [{ name: "secretreport.csv" }] } };
  const files = await encodeFiles([{ name: "secretupload", content: new Blob(["secretbytes"]) }]);
  const projectFile = { work: project, view: "map", corpus, stages: space.model, files };
  return new Uint8Array(await (await packProject(projectFile, withTexts)).arrayBuffer());
}

test("no byte of a project file without texts holds a private value", async () => {
  // The control: the search finds all 25 values in a file with texts.
  expect(findLeaks(await packTestProject(true))).toHaveLength(25);
  expect(findLeaks(await packTestProject(false))).toEqual([]);
  expect(findLeaks(await writeProject(space, { withTexts: false }))).toEqual([]);
});

test("ids are row numbers, passages stay grouped, and cosines are unchanged", async () => {
  const opened = (await readProject(await packTestProject(false))).space;
  expect(opened.documents.map(({ id, source, position }) => [id, source, position])).toEqual([
    ["1", "1", 0],
    ["2", "1", 1],
    ["3", "3", 0],
    ["4", "4", 0],
  ]);
  const getCosines = (searched) =>
    searched.search("cold canteen secretterm secretstop").map(({ cosine }) => cosine);
  expect(getCosines(opened)).toEqual(getCosines(space));
  const rebuilt = await buildSpace(opened.documents, opened.settings);
  expect(getCosines(rebuilt)).toEqual(getCosines(space));
});

test.each([
  [{ metadataFields: ["team"] }, ["blue"]],
  [{ withIds: true }, ["secretid"]],
  [{ title: "secrettitle" }, ["secrettitle"]],
])("opting in %j discloses only that", async (options, expected) => {
  expect(findLeaks(await writeProject(space, { withTexts: false, ...options }))).toEqual(expected);
});

test.each([
  [{ withTexts: false, metadataFields: ["Team"] }, /"Team", which no document has/],
  [{ withTexts: false, metadataFields: "team" }, /must be an array/],
  [{ metadataFields: [] }, /require `withTexts: false`/],
  [{ withIds: false }, /require `withTexts: false`/],
])("writeProject rejects %j", async (options, message) => {
  await expect(writeProject(space, options)).rejects.toThrow(message);
});
