import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { resolveSettings } from "../../engine/settings.ts";
import { buildSpace } from "../../engine/space/build-space.ts";
import { readCorpus } from "../read-corpus.ts";
import { unzipParts, zipParts } from "./archive.ts";
import { decodeFiles, encodeFiles } from "./files.ts";
import { decodeLines, encodeLines } from "./parts.ts";
import { packProject, unpackProject } from "./project-file.ts";
import { readProject, writeProject } from "./space-file.ts";

const documents = [
  { id: "a", text: "Zebras were chasing the yellow cats quietly", metadata: { year: 1990 } },
  { id: "b", text: "Dogs chase cats, cats chase zebras \ud800\n", metadata: { constructor: "x" } },
  {
    id: "c",
    text: "Mice eat yellow cheese with dogs",
    metadata: { lead: "Mice eat yellow cheese" },
  },
  { id: "d", text: "", source: "c", position: 1 },
];
const space = await buildSpace(documents, { stemming: "english", minDocuments: 2, k: 2 });
const file = await writeProject(space, { title: "Pets" });

/** The file with some parts replaced, and checksums that match. */
async function withParts(changes) {
  const { parts } = await unzipParts(new Blob([file]));
  for (const [name, change] of Object.entries(changes)) {
    parts[name] = new Blob([change(await parts[name].arrayBuffer())]);
  }
  return new Uint8Array(await (await zipParts(parts)).arrayBuffer());
}

const asText = (change) => (buffer) => change(new TextDecoder().decode(buffer));

test("a space round-trips through its project file exactly", async () => {
  const opened = await readProject(file);
  expect(opened.title).toBe("Pets");
  expect(opened.space.model).toEqual(space.model);
});

test("the original files, the report and the documents before their edits are restored", async () => {
  const bytes = strToU8("id,text\na,cats chase mice\nb,dogs chase cats\nc,mice eat\n");
  const corpus = await readCorpus([{ name: "pets.csv", bytes }]);
  const buildConfig = {
    source: { kind: "files", filesId: "f", options: { separator: "," } },
    edits: { texts: [], excluded: ["b"] },
    settings: resolveSettings(),
  };
  const project = {
    title: "t",
    recipe: buildConfig,
    selection: [],
    options: { "a.b": 1 },
    inputs: { "a.c": ["x"] },
  };
  const { model } = await buildSpace([corpus.documents[0], corpus.documents[2]]);
  const files = await encodeFiles([
    { name: "photo.jpg", content: new Blob(["pixels"]) },
    { name: "pets.csv", content: new Blob([bytes]) },
  ]);
  const opened = await unpackProject(
    await packProject({ work: project, view: "map", corpus, stages: model, files }, true),
  );
  expect(opened).toMatchObject({ work: project, view: "map", corpus });
  const [photo, pets] = await decodeFiles(opened.files);
  expect([photo.name, photo.content.size]).toEqual(["photo.jpg", 0]);
  expect(await pets.content.text()).toBe(strFromU8(bytes));
});

test("lines survive slicing, whatever characters are at the boundaries", async () => {
  const lines = Array.from({ length: 3000 }, (_, index) => "é語😀\n".repeat(index % 700));
  const parts = { lines: await encodeLines(lines) };
  expect(parts.lines.size).toBeGreaterThan(2 ** 23);
  expect(await decodeLines(parts, "lines", Infinity, (line) => line)).toEqual(lines);
});

describe("without the texts", async () => {
  const fileWithoutTexts = await writeProject(space, { withTexts: false });

  test("the file has no token, no dropped word and no metadata", () => {
    const entries = unzipSync(fileWithoutTexts);
    const everything = Object.values(entries).map((bytes) => strFromU8(bytes, true));
    expect(everything.join()).not.toMatch(/quietly|cheese|were|mice/i);
    expect(entries["tokens/stream.i32"]).toHaveLength(0);
    expect(strFromU8(entries["documents.jsonl"])).not.toContain("1990");
  });

  test("the order of the words leaves no trace", async () => {
    const reversed = documents.map(({ id, text }) => ({
      id,
      text: text.split(" ").reverse().join(" "),
    }));
    const [one, other] = await Promise.all(
      [documents.map(({ id, text }) => ({ id, text })), reversed].map(async (corpus) =>
        unzipSync(await writeProject(await buildSpace(corpus), { withTexts: false })),
      ),
    );
    expect(one).toEqual(other);
  });

  test("queries give the same results, and the placeholder texts build the same space", async () => {
    const opened = (await readProject(fileWithoutTexts)).space;
    expect(opened.documents[1].text).toBe("cats cats chase chase dogs zebras");
    const rowNumbers = { a: "1", b: "2", c: "3", d: "4" };
    expect(opened.search("Chased a zebra.")).toEqual(
      space.search("Chased a zebra.").map((hit) => ({ ...hit, id: rowNumbers[hit.id] })),
    );
    const rebuilt = await buildSpace(opened.documents, opened.settings);
    expect(rebuilt.singularValues).toEqual(space.singularValues);
  });

  test("a matrix keeps its labels and fractional counts", async () => {
    const counted = [
      {
        text: "",
        termCounts: [
          ["C++", 1.5],
          ["New York", 2],
        ],
      },
      { text: "", termCounts: [["C++", 3]] },
    ];
    const matrix = await buildSpace(counted, { weighting: "raw" });
    const opened = (await readProject(await writeProject(matrix, { withTexts: false }))).space;
    expect(opened.documents.map(({ termCounts }) => termCounts)).toEqual(
      counted.map(({ termCounts }) => termCounts),
    );
  });
});

describe("a bad file", () => {
  test("is rejected wherever it is truncated", async () => {
    for (let length = 0; length < file.length - 22; length += 97) {
      await expect(readProject(file.subarray(0, length))).rejects.toThrow(/damaged/);
    }
  });

  test("never gives another space, whichever byte is changed", async () => {
    let rejectedCount = 0;
    for (let index = 0; index < file.length; index += 13) {
      const result = await readProject(file.with(index, file[index] ^ 4)).catch((error) => error);
      if (result instanceof Error) expect(result.name, result.stack).toBe("InputError");
      else expect(result.space.model).toEqual(space.model);
      rejectedCount += Number(result instanceof Error);
    }
    expect(rejectedCount).toBeGreaterThan(100);
  });

  test.each([
    ["svd/u.f32", (buffer) => buffer.slice(4), /svd\/u.f32 has \d+ bytes, not \d+/],
    ["svd/u.f32", (buffer) => new Float32Array(buffer).fill(NaN, 3, 4), "not a finite number"],
    [
      "svd/sigma.f64",
      (buffer) => new Float64Array(buffer).reverse(),
      "not positive and descending",
    ],
    [
      "svd/sigma.f64",
      (buffer) => new Float64Array(buffer).map((dimension) => 2 * dimension),
      "does not match its matrix",
    ],
    ["matrix/rows.i32", (buffer) => new Int32Array(buffer).fill(999, 0, 1), "out of range"],
    ["matrix/starts.i32", (buffer) => new Int32Array(buffer).reverse(), "invalid offsets"],
    [
      "documents.jsonl",
      asText((text) => `${text}{"id":"e"}\n`),
      "4 columns, but the project has 5 documents",
    ],
    ["documents.jsonl", asText((text) => text.replace('"b"', '"a"')), "the same id"],
    ["documents.jsonl", asText((text) => text.replace('"b"', "7")), "“id” in a document"],
    ["project.json", asText((text) => text.replace('"k": 2', '"k": -2')), "“settings.k”"],
  ])("with an inconsistent %s names the cause", async (name, change, cause) => {
    await expect(readProject(await withParts({ [name]: change }))).rejects.toThrow(cause);
  });

  test("that is newer, or some other zip, is not called damaged", async () => {
    await expect(
      readProject(zipSync({ "project.json": strToU8('{"version":99}') })),
    ).rejects.toThrow(/newer/);
    await expect(readProject(zipSync({ "a.txt": strToU8("a") }))).rejects.toThrow(/not a project/);
  });

  test("that would unpack past the limits is rejected by its directory", async () => {
    const entries = { ...unzipSync(file), "documents.jsonl": [new Uint8Array(2e6), { level: 0 }] };
    const zip = Buffer.from(zipSync(entries));
    const UNPACKED_SIZE_BEFORE_NAME = 22;
    zip.writeUInt32LE(1.5e9, zip.lastIndexOf("documents.jsonl") - UNPACKED_SIZE_BEFORE_NAME);
    await expect(readProject(zip)).rejects.toThrow("comes to 1,500 MB, and the limit is 1,000 MB");
  });
});
