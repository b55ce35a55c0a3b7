import { max, mean, min, sum } from "d3";
import { createTopicCorpus } from "./support/corpora.ts";
import { expect, test } from "./support/fixtures.ts";
import { computeCosine, createNineTitleOracle, createTopicOracle } from "./support/oracle.ts";

const formatFixed = (value) => value.toFixed(2).replace("-", "−");
const center = (values) => values.map((value) => value - mean(values));
const computePearson = (a, b) => computeCosine(center(a), center(b));

/** A least-squares line through the points, read at `x` and kept within their grades. */
function predictFromLine(xs, grades, x) {
  const [dx, dy] = [center(xs), center(grades)];
  const slope = sum(dx, (d: number, index) => d * dy[index]) / sum(dx, (d: number) => d * d);
  return Math.max(min(grades), Math.min(max(grades), mean(grades) + slope * (x - mean(xs))));
}

test("the nine titles open empty, typed answers are scored, and shuffling changes nothing", async ({
  app,
}) => {
  await app.open("grading");
  await expect(app.summary).toContainText("Enter the students’ answers");
  await app.main.getByRole("textbox", { name: "Model answer" }).fill("human interface computer");
  await app.main
    .getByRole("textbox", { name: "Answers and grades" })
    .fill(
      "name | answer\nc2 | survey user computer system response time\nc3 | eps user interface system\nm2 | graph trees",
    );
  const oracle = createNineTitleOracle();
  const getCosineWithFirst = (id) =>
    computeCosine(oracle.getDocumentVector("c1", 2), oracle.getDocumentVector(id, 2));
  await expect(app.summary).toContainText(
    `answer c3 is nearest to the model answer, at ${formatFixed(getCosineWithFirst("c3"))}`,
  );
  await expect(app.summary).toContainText(
    `the farthest is at ${formatFixed(getCosineWithFirst("m2"))}`,
  );
  await expect(
    app.main.getByRole("button", { name: "Open the example in General English" }),
  ).toBeVisible();

  await app.main
    .getByRole("region", { name: "All answers" })
    .getByRole("button", { name: /^c2 / })
    .click();
  const perturbations = app.main.getByRole("region", { name: "Perturbation test" });
  for (const name of [/^As written/, /^Its words shuffled/, /^Only its keywords/]) {
    await expect(perturbations.getByRole("row", { name })).toContainText(
      getCosineWithFirst("c2").toFixed(3),
    );
  }
});

test("graded answers from a file give the leave-one-out agreement, and the rest a grade", async ({
  app,
  page,
}) => {
  const records = createTopicCorpus({ documents: 120, wordsPerTopic: 20 });
  const oracle = createTopicOracle(records);
  const getVector = (text) => oracle.getTextVector(text, 10);
  const parts = [records[40].text, records[41].text];
  const texts = records.slice(0, 12).map(({ text }) => text);
  const grades = texts.map((_, index) => [9, 7.5, 2, 0][index % 4] + (index % 3) / 2);
  const ungraded = records[12].text;
  const rows = texts.map(
    (text, index) => `s${index};${text};${String(grades[index]).replace(".", ",")}/10`,
  );
  const csv = ["Student;Response;Mark", ...rows, `=late;${ungraded};`].join("\r\n");

  await app.open("grading");
  await app.upload(records);
  await app.setK(10);
  await app.main.getByRole("textbox", { name: "Model answer" }).fill(parts.join(".\n"));
  await page
    .getByLabel("Open a file: Answers and grades")
    .setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });

  const getModelCosine = (text) => computeCosine(getVector(parts.join(" ")), getVector(text));
  const cosines = texts.map(getModelCosine);
  const fromNearest = texts.map((text, index) => {
    const others = texts.map((other, j) => [
      computeCosine(getVector(text), getVector(other)),
      grades[j],
    ]);
    const neighbors = others
      .toSpliced(index, 1)
      .sort((a, b) => b[0] - a[0])
      .slice(0, 5)
      .filter(([w]) => w > 0);
    return (
      sum(neighbors, ([weight, grade]) => weight * grade) / sum(neighbors, ([weight]) => weight)
    );
  });
  const lengths = texts.map((text) => text.split(" ").length);
  const [model, nearest, words] = [
    cosines,
    fromNearest.map((predicted, index) => predicted - mean(grades.toSpliced(index, 1))),
    lengths,
  ].map((scores) => formatFixed(computePearson(scores, grades)));
  await expect(app.summary).toContainText(
    `On 12 graded answers, predictions from the model answer and from the nearest graded answers are better than the mean grade. Those from word count alone are not significantly better than the mean grade. The grades correlate at r = ${model} with the cosine with the model answer, at r = ${nearest} with the nearest answers’ grades and at r = ${words} with word count. An answer`,
  );
  expect((await app.readFigureTable("Part coverage")).get("s1")).toEqual(
    parts.map((part) => expect.closeTo(computeCosine(getVector(part), getVector(texts[1])), 3)),
  );

  const all = app.main.getByRole("region", { name: "All answers" });
  const predicted = predictFromLine(cosines, grades, getModelCosine(ungraded));
  await expect(
    all
      .getByRole("row", { name: /^=late/ })
      .getByRole("cell")
      .nth(1),
  ).toHaveText(predicted.toFixed(1));
  const saved = await app.captureDownload(() =>
    all.getByRole("button", { name: "Save as CSV" }).click(),
  );
  const last = String(saved).trim().split("\r\n").at(-1).split(",");
  expect(last[0]).toContain("'=late");
  expect(Number(last[7])).toBeCloseTo(predicted, 3);

  await app.main.getByRole("radio", { name: "Nearest answers" }).check();
  await expect
    .poll(async () => (await app.readFigureTable("Predicted grades")).get("s3")[1])
    .toBeCloseTo(fromNearest[3], 3);

  const textBox = app.main.getByRole("textbox", { name: "Answers and grades" });
  await textBox.fill(`${csv}\nodd;sea1 sea2;great`);
  await expect(app.main.getByRole("alert")).toContainText("Line 15: “great” is not a grade");
  await app.main.getByRole("combobox", { name: "Grade column" }).selectOption("None");
  await expect(app.summary).toContainText("Of 14 answers with a cosine");
});

test("with reversed grades, the summary names what r correlates and states the direction", async ({
  app,
}) => {
  await app.open("grading");
  const texts = [
    "human interface",
    "user system",
    "computer eps",
    "graph trees",
    "minors graph",
    "trees minors",
  ];
  const grades = [1, 2, 1, 6, 5, 6];
  await app.main.getByRole("textbox", { name: "Model answer" }).fill("human computer");
  await app.main
    .getByRole("textbox", { name: "Answers and grades" })
    .fill(texts.map((text, index) => `${grades[index]} | ${text}`).join("\n"));
  const oracle = createNineTitleOracle();
  const cosines = texts.map((text) =>
    computeCosine(oracle.getTextVector("human computer", 2), oracle.getTextVector(text, 2)),
  );
  await expect(app.summary).toContainText(
    `The grades correlate at r = ${formatFixed(computePearson(cosines, grades))} with the cosine with the model answer`,
  );
  await expect(app.summary).toContainText("Answers nearer the model answer received lower grades.");
});
