import { describe, expect, test } from "vitest";
import { makeDocx, makePdf, makeXlsx, makeZip } from "../testing/make-files.ts";
import { readFiles, getInputError } from "../testing/read.ts";

const readWholeText = async (name, data) =>
  (await readFiles({ [name]: data }, { split: "whole" })).texts[0];

test("HTML gives its words and keeps blocks apart", async () => {
  const html = `<title>Tab</title><style>p{}</style><script>run()</script><nav>Home</nav>
    <h1>Caf&eacute;</h1><p>A <a href="https://example.org">li<b>nk</b></a><img src="x.png" alt="x">.</p>
    <table><tr><td>one</td><td>two</td></tr></table><ol><li>three</li><li>four</li></ol>`;
  expect(await readWholeText("a.html", html)).toBe(
    "Café\n\nA link.\n\none\n\ntwo\n\nthree\n\nfour",
  );
});

test("Markdown gives its words without its markup and URLs", async () => {
  const markdown =
    "---\ntitle: x\n---\n# Cats\n\nThey **purr** & [sleep](https://example.org).\n\n- a < b";
  expect(await readWholeText("a.md", markdown)).toBe("Cats\n\nThey purr & sleep.\n\na < b");
});

describe("a Word file", () => {
  test("keeps apart the words around a line break", async () => {
    expect(await readWholeText("a.docx", makeDocx(["cats\npurr", "a <b> & c"]))).toBe(
      "cats\npurr\n\na <b> & c",
    );
  });

  test("says that its footnotes are left out", async () => {
    const { texts, problems } = await readFiles({
      "a.docx": makeDocx(["Cats† purr"], "See page 3"),
    });
    expect([texts, problems]).toEqual([["Cats purr"], [["skipped", "a.docx"]]]);
  });

  test.each([
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0), "password"],
    ["plain text", "damaged"],
    [makeZip({ "other.xml": "<a/>" }), "damaged"],
  ])("that cannot be opened gets a reason", async (data, reason) => {
    expect((await getInputError(readFiles({ "a.docx": data }))).message).toContain(reason);
  });
});

describe("a PDF", () => {
  test("has its ligatures and broken words made whole, across pages too", async () => {
    const pdf = makePdf([
      [
        "The ﬁnal docu-",
        "ment is well-known, a well-",
        "known Anglo-",
        "Saxon tale.",
        "",
        "It con-",
        "1",
      ],
      ["tinues here."],
    ]);
    expect(await readWholeText("a.pdf", pdf)).toBe(
      "The final document is well-known, a well-known Anglo-Saxon tale.\n\nIt continues here.",
    );
  });

  test("names its pages without text, and can be read twice", async () => {
    const files = { "a.pdf": makePdf([["Cats purr."], []]) };
    await readFiles(files);
    expect((await readFiles(files)).report.problems[0].message).toContain("page 2");
  });
});

describe("a workbook", () => {
  const files = {
    "a.xlsx": makeXlsx({
      Notes: [["Draft"]],
      Data: [
        [null, "Animal survey"],
        [],
        [null, "id", "day", "score", "answer"],
        [null, "007", new Date("2024-02-01"), 0.1 + 0.2, "Cats purr, softly"],
        [null, 8, null, 2, "Dogs bark"],
      ],
    }),
  };

  test("is read from its fullest sheet, below the title", async () => {
    const { documents, report } = await readFiles(files);
    expect(documents).toMatchObject([
      { id: "007", text: "Cats purr, softly", metadata: { day: "2024-02-01", score: 0.3 } },
      { id: "8", text: "Dogs bark", metadata: { score: 2 } },
    ]);
    expect(report.files[0]).toMatchObject({
      sheets: ["Notes", "Data"],
      options: { sheet: "Data", headerRow: 3 },
    });
  });

  test("offers its other sheets", async () => {
    const [problem] = (await readFiles(files)).report.problems;
    expect((await readFiles(files, problem.remedies[0].change)).texts).toEqual(["Draft"]);
  });
});
