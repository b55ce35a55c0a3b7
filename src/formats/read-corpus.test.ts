import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createRandom } from "../engine/random.ts";
import { checkSizes, limits } from "./limits.ts";
import { readCorpus } from "./read-corpus.ts";
import { makePdf, makeZip } from "./testing/make-files.ts";
import { readCsv, readPasted, readFiles, getInputError, createSentences } from "./testing/read.ts";

describe("many files", () => {
  const directory = {
    "essays/.DS_Store": "\0\0",
    "__MACOSX/essays/._1.txt": "\0\0",
    "essays/art/~$draft.docx": "lock",
    "essays/art/1.txt": "Paint dries.",
    "essays/art/é.txt": "Clay cracks.",
    "essays/sport/1.txt": "Balls bounce.",
  };

  test.each([
    ["a folder", directory],
    ["a zip", { "all.zip": makeZip(directory) }],
  ])("in %s lose their system files and keep their directories", async (_, files) => {
    const { ids, metadata, problems } = await readFiles(files);
    expect(ids).toEqual(["art/1", "é", "sport/1"]);
    expect(metadata).toEqual([{ folder: "art" }, { folder: "art" }, { folder: "sport" }]);
    expect(problems.filter(([kind]) => kind === "skipped")).toHaveLength(3);
  });

  test("with one name are both kept, renamed and reported", async () => {
    const { ids, problems } = await readFiles([
      ["a.txt", "cats purr"],
      ["a.txt", "dogs bark"],
    ]);
    expect(ids).toEqual(["a", "a (2)"]);
    expect(problems).toContainEqual(["renamed", "a.txt (2)"]);
  });

  test("that cannot be read are listed with their reasons", async () => {
    const { texts, report } = await readFiles({
      "good.txt": "Cats purr.",
      "empty.txt": "",
      "scan.pdf": makePdf([[]]),
      "locked.pdf": makePdf([["Secret"]], { locked: true }),
      "photo.jpg": Uint8Array.of(0xff, 0xd8),
      "cut.zip": makeZip({ "a.txt": "Dogs bark." }).slice(0, 40),
    });
    expect(texts).toEqual(["Cats purr."]);
    expect(report.problems.map(({ file, message }) => `${file}: ${message}`)).toEqual([
      expect.stringMatching(/^empty.txt.*empty/),
      expect.stringMatching(/^scan.pdf.*scan/),
      expect.stringMatching(/^locked.pdf.*password/),
      expect.stringMatching(/^photo.jpg.*\.jpg are not read/),
      expect.stringMatching(/^cut.zip.*damaged/),
    ]);
  });

  test("in a zip survive a damaged one", async () => {
    const zip = makeZip({ "a.txt": "Cats purr.", "b.txt": "Dogs bark." });
    zip[30 + "a.txt".length] = 0b111; // An invalid deflate block type.
    const { texts, problems } = await readFiles({ "all.zip": zip });
    expect([texts, problems]).toEqual([["Dogs bark."], [["broken", "all.zip/a.txt"]]]);
  });

  test("that are tables say which one each row came from", async () => {
    const table = (word) => `text\n${word} one\n${word} two`;
    const { ids, metadata } = await readFiles({ "x.csv": table("cat"), "y.csv": table("dog") });
    expect([ids[3], metadata[3]]).toEqual(["y 2", { file: "y" }]);
  });
});

describe("the report", () => {
  test("has a histogram of lengths, and is plain JSON", async () => {
    const { report } = await readPasted("a b\nc d e\na b c d e f g h");
    expect(report.lengths).toEqual([
      { minWords: 2, maxWords: 3, documentCount: 2 },
      { minWords: 4, maxWords: 7, documentCount: 0 },
      { minWords: 8, maxWords: 15, documentCount: 1 },
    ]);
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  });

  test("counts the problems that it does not list", async () => {
    const { problems } = (await readPasted("same words\n".repeat(251))).report;
    expect([problems.length, problems[100].count]).toEqual([101, 150]);
  });
});

describe("the limits", () => {
  test("allow 250 MB of text, and count no photos", () => {
    expect(() =>
      checkSizes([
        { name: "a.csv", size: 250 * 2 ** 20 },
        { name: "b.jpg", size: 9e9 },
      ]),
    ).not.toThrow();
    expect(() =>
      checkSizes([
        { name: "a.csv", size: 2e8 },
        { name: "b.txt", size: 2e8 },
      ]),
    ).toThrow(/400 MB.*limit/);
  });

  test("reject a zip by its directory, before unpacking it", async () => {
    const random = createRandom(1);
    const zip = Buffer.from(
      makeZip({ "a.txt": Uint8Array.from({ length: 400_000 }, () => random() * 256) }),
    );
    zip.writeUInt32LE(400_000_000, zip.lastIndexOf("PK\x01\x02") + 24);
    expect((await getInputError(readFiles({ "a.zip": zip }))).message).toMatch(/400 MB.*limit/);
  });

  test.each([
    ["a.txt", "a b\n"],
    ["a.csv", "1,a b\n"],
    ["a.jsonl", '{"text":"a"}\n'],
  ])("reject too many documents in %s", async (name, line) => {
    const { message } = await getInputError(
      readFiles({ [name]: line.repeat(limits.documents + 1) }),
    );
    expect(message).toContain("more than 500,000 documents");
  });
});

test("nothing to read, and a wrong option, are explained", async () => {
  expect((await getInputError(readFiles({}))).message).toBe("There are no files to read.");
  expect((await getInputError(readPasted(" \n "))).message).toBe(
    "Pasted text.txt: It holds no text.",
  );
  expect((await getInputError(readCsv("a", { passageWords: 0 }))).message).toContain(
    "passageWords",
  );
});

test("a cancel is not taken for a broken file", async () => {
  const controller = new AbortController();
  const bytes = makePdf(createSentences(50).map((line) => [line]));
  // With this clock every page reports progress, however fast the machine.
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  const onProgress = ({ fraction }) => fraction > 0 && controller.abort(new Error("Cancelled"));
  const job = { signal: controller.signal, onProgress };
  const promise = readCorpus([{ name: "a.pdf", bytes }], {}, job);
  await expect(promise).rejects.toThrow(/^Cancelled$/);
});
