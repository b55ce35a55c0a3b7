import { expect, test } from "vitest";
import { readPasted, readFiles, getInputError } from "../testing/read.ts";

const cafe = Uint8Array.of(0x63, 0x61, 0x66, 0xe9);

test("UTF-8, and UTF-16 with its mark, need no setting", async () => {
  const text = "café 東京 😀";
  const little = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [text, `\ufeff${text}`, little, Buffer.from(little).swap16()]) {
    expect((await readPasted(bytes)).texts).toEqual([text]);
  }
});

test("bytes that are not UTF-8 are rejected, with previews of other encodings", async () => {
  const { message, remedies } = await getInputError(readPasted(cafe));
  expect(message).toContain("not UTF-8");
  expect(remedies[0]).toMatchObject({ change: { encoding: "windows-1252" }, preview: "café" });
  expect((await readPasted(cafe, remedies[0].change)).texts).toEqual(["café"]);
});

test("Windows-1252 has its curly quotes and its euro", async () => {
  const { texts } = await readPasted(Uint8Array.of(0x93, 0x80, 0x94), { encoding: "windows-1252" });
  expect(texts).toEqual(["“€”"]);
});

test("the preview shows the text where encodings differ", async () => {
  const { remedies } = await getInputError(
    readPasted(Buffer.from(`${"plain ".repeat(999)}café`, "latin1")),
  );
  expect(remedies[0].preview).toMatch(/café$/);
});

test("UTF-16 without its mark is not read as UTF-8", async () => {
  const { remedies } = await getInputError(readPasted(Buffer.from("cats purr", "utf16le")));
  expect(remedies[0]).toMatchObject({ change: { encoding: "utf-16le" }, preview: "cats purr" });
});

test("one suggested fix applies to all affected files and no others", async () => {
  const files = { "a.txt": cafe, "b.txt": "naïve", "c.txt": cafe };
  const { report } = await readFiles(files);
  const { texts } = await readFiles(files, report.problems[0].remedies[0].change);
  expect(texts).toEqual(["café", "naïve", "café"]);
});
