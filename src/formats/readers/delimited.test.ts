import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCsv, readPasted, getInputError } from "../testing/read.ts";

const clean = `id,year,text
a1,1990,The cat sat on the mat
a2,1991,"Dogs bark, cats purr"
a3,1992,Birds sing at dawn
`;
const withSeparator = (separator) => clean.replace(/,(?! )/g, separator).replaceAll('"', "");

describe("a table as people save it", () => {
  const expected = [
    { id: "a1", text: "The cat sat on the mat", metadata: { year: 1990 } },
    { id: "a2", text: "Dogs bark, cats purr", metadata: { year: 1991 } },
    { id: "a3", text: "Birds sing at dawn", metadata: { year: 1992 } },
  ].map((document) => ({ ...document, source: document.id, position: 0 }));

  test.each(
    Object.entries({
      clean,
      semicolons: withSeparator(";"),
      tabs: withSeparator("\t"),
      bars: withSeparator("|"),
      CRLF: clean.replaceAll("\n", "\r\n"),
      CR: clean.replaceAll("\n", "\r"),
      "mixed line ends": clean.replace("\n", "\r\n"),
      "a byte-order mark": `\ufeff${clean}`,
      "sep=;": `sep=;\r\n${withSeparator(";")}`,
      "a title": `Animal notes\n\n${clean}`,
      "a title padded with commas": `Animal notes,,\n,,\n${clean}`,
      "a title with commas": `Notes, spring term, class 4\nAuthor,Jo\n${clean}`,
      "a title with a comma above semicolons": `Title, draft\n${withSeparator(";")}`,
      "blank rows": `\n${clean.replaceAll("\n", "\n\n,,\n")}`,
      "headers in capitals": clean.replace("id,year,text", "ID,year,TEXT"),
      "padded headers": clean.replace("id,year,text", " id , year , text "),
      "a space after each comma": clean.replace(/,(?! )/g, ", "),
      "a comma after each row": clean.replaceAll("\n", ",\n"),
      "an empty first column": clean.replace(/^(?=.)/gm, ","),
      "a repeated header": clean.replace("a3", "id,year,text\na3"),
      "a Markdown fence": `\`\`\`csv\n${clean}\`\`\`\n`,
      "a stray NUL": clean.replace("mat", "mat\0"),
      "missing quotes": clean.replaceAll('"', ""),
    }),
  )("gives the same documents from a file or pasted: %s", async (_, text) => {
    expect((await readCsv(text)).documents).toEqual(expected);
    expect((await readPasted(text)).documents).toEqual(expected);
  });

  test("reports the title, and what was guessed", async () => {
    const { report, problems } = await readCsv(`Animal notes\n\n${withSeparator(";")}`);
    expect(problems).toEqual([["skipped", 1]]);
    expect(report.files[0]).toMatchObject({
      documentCount: 3,
      columns: ["id", "year", "text"],
      options: { separator: ";", headerRow: 3, textColumns: ["text"], idColumn: "id" },
    });
    expect(report.files[0].preview[1]).toEqual(["a2", "1991", "Dogs bark, cats purr"]);
  });

  test("reads the same when its guesses are given back as options", async () => {
    const text = `Animal notes\n\n${withSeparator(";")}`;
    expect((await readCsv(text, (await readCsv(text)).guessed)).documents).toEqual(expected);
  });

  test("returns any text that was quoted properly", async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab é,;\t|"\n'.split("")), maxLength: 20 });
    const property = fc.asyncProperty(
      fc.array(
        cell.map((text) => `x${text}y`),
        { minLength: 1 },
      ),
      fc.constantFrom(",", ";", "\t"),
      async (texts, separator) => {
        const rows = texts.map((text, id) => `${id}${separator}"${text.replaceAll('"', '""')}"`);
        expect((await readCsv([`id${separator}text`, ...rows].join("\r\n"))).texts).toEqual(texts);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("quotes", () => {
  test("enclose line breaks and doubled quotes", async () => {
    expect((await readCsv('1,"one\ntwo ""x"""')).texts).toEqual(['one\ntwo "x"']);
  });

  test("inside a cell load as typed", async () => {
    expect((await readCsv('1,a 5" disk')).texts).toEqual(['a 5" disk']);
    const { texts } = await readCsv('id\ttext\n1\t"Yes," she said\n2\tHe said "no" twice');
    expect(texts).toEqual(['"Yes," she said', 'He said "no" twice']);
  });

  test("that never close name the line, and can be ignored", async () => {
    const text = '1,"unclosed\n2,cat\n3,dog';
    const { message, remedies } = await getInputError(readCsv(text));
    expect(message).toMatch(/a\.csv.*line 1/);
    expect(remedies[0].label).toBe("Read without quoting");
    expect((await readCsv(text, remedies[0].change)).texts).toEqual(['"unclosed', "cat", "dog"]);
  });

  test("are located by the file's lines, not by its rows", async () => {
    const { message } = await getInputError(readCsv('id,text\n1,"a\nb"\n\n2,"open\n3,"cat"\n'));
    expect(message).toContain("line 5");
  });

  test("that happen to pair up across rows are reported", async () => {
    expect((await readCsv('id,text\n1,"open\n2,cat\n3,a 5"\n4,dog')).problems).toEqual([
      ["irregular", 2],
    ]);
  });
});

describe("one column of prose", () => {
  const prose = ["Well, the cat sat down", "Sadly, it cost 1,000 pounds", "Then, at last, we left"];

  test.each(["", "text\n", "Antwort\n", "Customer feedback\n", "Spring survey\n\nresponse\n"])(
    "is not split below the header %j",
    async (header) => {
      expect((await readCsv(header + prose.join("\n"))).texts).toEqual(prose);
    },
  );

  test.each(["Great.", "No comment", "cats purr"])("keeps a short first row: %s", async (first) => {
    expect((await readCsv([first, ...prose].join("\n"))).texts).toEqual([first, ...prose]);
  });

  test("may be quoted where it has commas", async () => {
    expect((await readCsv('"One, two"\nThree four\n"Five; six, seven"')).texts).toEqual([
      "One, two",
      "Three four",
      "Five; six, seven",
    ]);
  });

  test("is not split at a word that could name a column", async () => {
    const rows = ["Title, author and year are missing", "Source, unknown", "It was good"];
    expect((await readCsv(rows.join("\n"))).texts).toEqual(rows);
    expect((await readPasted(rows.join("\n"))).texts).toEqual(rows);
  });
});

describe("a ragged row", () => {
  test("keeps all its text, and the columns after it", async () => {
    const { texts, metadata, problems } = await readCsv(
      "id,text,year\n1,cats purr,1990\n2,dogs bark, howl, and bite,1991\n3,red,green,1992",
    );
    expect(texts).toEqual(["cats purr", "dogs bark, howl, and bite", "red,green"]);
    expect(metadata).toEqual([{ year: 1990 }, { year: 1991 }, { year: 1992 }]);
    expect(problems).toEqual([
      ["irregular", 3],
      ["irregular", 4],
    ]);
  });

  test("keeps its text without a header", async () => {
    const { texts } = await readCsv(
      "1,cats purr, softly\n2,dogs bark\n3,birds sing, fly, and nest",
    );
    expect(texts).toEqual(["cats purr, softly", "dogs bark", "birds sing, fly, and nest"]);
  });

  test("that is only words is not taken for an id", async () => {
    const { texts } = await readCsv("id,text\n1,cats purr\nand then they sleep\n2,dogs bark");
    expect(texts).toEqual(["cats purr", "and then they sleep", "dogs bark"]);
  });
});
