import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { makeDocx, makePdf, makeXlsx, makeZip } from "../src/formats/testing/make-files.ts";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";

const talks = [
  "id,year,Title,Speech",
  "a1,1990,Whales,The whale swims in the cold sea. Ships follow the whale.",
  "a2,1991,Farms,The farmer ploughs the field. Wheat grows in the field.",
  "a3,1992,Ships,Ships sail on the sea. The cold wind drives the ships.",
  "a4,1993,Wheat,Wheat feeds the farmer. The farmer sells wheat.",
].join("\n");

const interviews = {
  "2019/anna.docx": makeDocx(["The whale swims in the cold sea."]),
  "2019/ben.txt": "The farmer ploughs the field.",
  "2020/spring/carl.pdf": makePdf([["Ships sail on the cold sea."]]),
  "2020/dora.md": "Wheat grows in the **field**.",
  "2020/photo.jpg": "not text",
  "2020/locked.pdf": makePdf([["Secret."]], { locked: true }),
  "2020/blank.txt": "",
  "~$anna.docx": "temporary",
};

const getSourceLine = (app) => app.main.locator(".import-summary");
const getDocumentList = (app) => app.main.getByRole("region", { name: "Documents" });
const getIds = (app) => getDocumentList(app).locator("li > .chip");

async function openDialog(app) {
  await getSourceLine(app).getByRole("button", { name: "Change" }).click();
  return app.page.getByRole("dialog", { name: "How the files are read" });
}

async function writeDirectory(directory, files) {
  for (const [name, content] of Object.entries<string | Uint8Array>(files)) {
    await mkdir(dirname(join(directory, name)), { recursive: true });
    await writeFile(join(directory, name), content);
  }
  return directory;
}

async function expectInterviews(app) {
  await expect(getSourceLine(app)).toHaveText(
    "4 documents from 4 files, a file each; 4 problems · Change",
  );
  await expect(getIds(app)).toHaveText(["anna", "ben", "dora", "carl"]);
  await expect(getDocumentList(app).getByRole("listitem").last()).toContainText("2020/spring");
}

test.beforeEach(({ app }) => app.open("corpus"));

test("a table builds on the best guess, and each column's use can be changed", async ({ app }) => {
  await expect(app.page.locator("input[type=file]")).toHaveCount(1);
  await app.chooseFile("talks.csv", talks);
  await expect(getSourceLine(app)).toHaveText(
    "4 documents from the column Speech of talks.csv, a row each · Change",
  );
  const dialog = await openDialog(app);
  await expect(dialog.getByLabel("Separator")).toHaveValue(",");
  await expect(dialog.getByLabel("Header row")).toHaveValue("1");
  await expect(dialog.getByRole("table", { name: "Preview" })).toContainText("The farmer ploughs");

  await dialog.getByLabel("Use of the column Title").selectOption("Id");
  await expect(getIds(app)).toHaveText(["Whales", "Farms", "Ships", "Wheat"]);
  await dialog.getByLabel("Use of the column year").selectOption("Not used");
  await expect(getDocumentList(app).locator(".metadata").first()).toHaveText("id: a1");
  await dialog.getByLabel("A document is").selectOption("A sentence");
  await expect(getSourceLine(app)).toContainText(
    "8 documents from the column Speech of talks.csv, a sentence each",
  );
  // The sentences have 7, 4, 5, 5, 5, 6, 4 and 4 words.
  const lengths = dialog.getByRole("figure", { name: "Lengths" }).locator("tbody tr > *");
  await expect(lengths).toHaveText(["4", "7", "8"]);

  await dialog.getByRole("button", { name: "Back to the best guess" }).click();
  await expect(getIds(app)).toHaveText(["a1", "a2", "a3", "a4"]);
});

test("another sheet is read with its own columns", async ({ app }) => {
  const rows = talks.split("\n").map((line) => line.split(","));
  const notes = [["Note"], ["cold sea wind"], ["warm field wind"]];
  await app.chooseFile("book.xlsx", makeXlsx({ Talks: rows, Notes: notes }));
  await expect(app.main).toContainText("The sheet “Notes” is not read.");
  const dialog = await openDialog(app);
  await dialog.getByLabel("Use of the column Title").selectOption("Text");
  await expect(getSourceLine(app)).toContainText("the columns Title and Speech of the sheet Talks");
  await dialog.getByLabel("Sheet").selectOption("Notes");
  await expect(getSourceLine(app)).toContainText("of the sheet Notes of book.xlsx");
});

test("a selected directory keeps its paths, and skipped files are reported in any view", async ({
  app,
}, info) => {
  await app.goTo("Spectrum");
  await app.page.getByRole("button", { name: "Use your own text", exact: true }).click();
  const directory = await writeDirectory(info.outputPath("interviews"), interviews);
  await app.page.getByLabel("Choose a folder").setInputFiles(directory);
  await expect(app.page.getByRole("button", { name: "Corpus: interviews" })).toBeVisible();
  await expect(app.main).toContainText("Left out: 3 files");

  await app.main.getByRole("button", { name: "See the report" }).click();
  await expect(app.page.getByRole("list", { name: "Problems" }).getByRole("listitem")).toHaveText([
    /Broken.*locked\.pdf.*password/,
    /Skipped.*~\$anna\.docx/,
    /Skipped.*photo\.jpg/,
    /Empty.*blank\.txt/,
  ]);
  await app.page.keyboard.press("Escape");
  await app.main.getByRole("button", { name: "Got it" }).click();
  await app.goTo("Corpus");
  await expect(app.main).not.toContainText("Left out");
  await expectInterviews(app);
});

test("a dropped directory is read recursively", async ({ app, page }, info) => {
  const directory = await writeDirectory(info.outputPath("interviews"), interviews);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [directory], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  }
  await expectInterviews(app);
});

test("a dropped directory keeps files whose names Chromium deems unsafe", async ({
  app,
  page,
}, info) => {
  const files = {
    "10:30 notes.txt": "cats chase mice",
    "why?.txt": "dogs chase cats",
    "plain.txt": "mice eat cheese",
  };
  const directory = await writeDirectory(info.outputPath("notes"), files);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [directory], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  }
  await expect(app.status).toContainText("3 documents");
});

test("the dialog opens from a failed build and fixes it", async ({ app }) => {
  await app.chooseFile("menu.txt", Buffer.from("café noir\ncafé crème\nthé noir", "latin1"));
  await app.main.getByRole("button", { name: "Change how it is read" }).click();
  const dialog = app.page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("not UTF-8");
  await dialog.getByLabel("Encoding").selectOption("Western (Windows-1252)");
  await expect(dialog.getByRole("list", { name: "Preview" })).toContainText("café crème");

  await dialog.getByLabel("A document is").selectOption("A file");
  await expect(dialog.getByRole("alert")).toContainText("needs at least two");
  await dialog.getByRole("button", { name: "Undo the change" }).click();
  await expect(dialog.getByLabel("A document is")).toHaveValue("line");
  await expect(app.status).toContainText("3 documents · 4 terms");
});

test("among 3,000 files, a suggested fix repairs the broken ones, and one file can have its own options", async ({
  app,
}) => {
  const files = Object.fromEntries(
    createTopicCorpus({ documents: 3000, wordsPerTopic: 8 }).map(({ id, text }, index) => [
      `${id}.txt`,
      Buffer.from(`${text}\ncafé ${id}`, index % 1000 === 7 ? "latin1" : "utf8"),
    ]),
  );
  await app.chooseFile("letters.zip", makeZip(files));
  await expect(getSourceLine(app)).toContainText(
    "2,997 documents from 2,997 files, a file each; 3 problems",
  );
  const dialog = await openDialog(app);
  await dialog.getByRole("button", { name: /Windows-1252\), for all 3 such files/ }).click();
  await expect(getSourceLine(app)).toHaveText(
    "3,000 documents from 3,000 files, a file each · Change",
  );

  await dialog.getByLabel("Find a file").fill("doc2008.");
  await dialog.getByRole("button", { name: "doc2008.txt" }).click();
  await expect(dialog.getByLabel("Encoding")).toHaveValue("windows-1252");
  await dialog.getByLabel("Change the 2,999 files like it too").uncheck();
  await dialog.getByLabel("A document is").selectOption("A line");
  await expect(app.status).toContainText("3,001 documents");
  await expect(
    dialog.getByRole("list", { name: "Preview" }).getByRole("listitem").last(),
  ).toHaveText("café doc2008");
});

test("an exclusion never moves to another document, and undo restores it", async ({ app }) => {
  await app.chooseFile(
    "talks.csv",
    talks.replace(/^\w+,\w+,\w+/gm, (cells) => (cells.startsWith("id") ? "Theme" : "sea or farm")),
  );
  await expect(getSourceLine(app)).toContainText("talks.csv");
  await app.main.getByRole("button", { name: "Edit d2" }).click();
  await getDocumentList(app).getByRole("button", { name: "Exclude", exact: true }).click();
  await expect(getIds(app)).toHaveText(["d1", "d3", "d4"]);

  const dialog = await openDialog(app);
  await dialog.getByLabel("Use of the column Theme").selectOption("Text");
  await expect(getSourceLine(app)).toContainText("the columns Theme and Speech");
  await expect(getIds(app)).toHaveText(["d1", "d3", "d4"]);

  // Without a header every row moves down, and "d2" is the row that was "d1".
  await dialog.getByLabel("Header row").fill("0");
  await dialog.getByLabel("Header row").press("Enter");
  await expect(getIds(app)).toHaveText(["d1", "d2", "d3", "d4", "d5"]);
  await expect(dialog).toContainText("Not applied: 1 exclusion");
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(getIds(app)).toHaveText(["d1", "d3", "d4"]);
});
