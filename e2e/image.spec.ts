import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "./support/fixtures.ts";

const ROUTE = "decomposition?corpus=nine-titles&decomposition.mode=image";

/** Encodes an image in the page. `getPixel` returns the RGBA values at (x, y). */
async function encodeImage(page, type, [width, height], getPixel) {
  const data = Array.from({ length: width * height }, (_, index) =>
    getPixel(index % width, Math.floor(index / width)),
  ).flat();
  const dataUrl = await page.evaluate(
    (input) => {
      const canvas = Object.assign(document.createElement("canvas"), input.size);
      canvas
        .getContext("2d")
        .putImageData(new ImageData(Uint8ClampedArray.from(input.data), canvas.width), 0, 0);
      return canvas.toDataURL(input.type);
    },
    { size: { width, height }, data, type },
  );
  return Buffer.from(dataUrl.split(",")[1], "base64");
}

function openImageFile(app, name, buffer) {
  return app.main
    .getByLabel("Open an image")
    .setInputFiles({ name, mimeType: "image/png", buffer });
}

function readPixel(app, x, y) {
  return app.main
    .getByRole("img", { name: "Original" })
    .evaluate(
      (canvas, position) => [...canvas.getContext("2d").getImageData(...position, 1, 1).data],
      [x, y],
    );
}

test("the photograph is credited and reconstructed as either k moves, and can be saved", async ({
  app,
  page,
}) => {
  await app.open(ROUTE);
  await expect(app.getFigure("Image reconstruction")).toContainText(
    /Dorothea Lange.*512 × 394 pixels/,
  );
  await expect(app.summary).toContainText("That takes 18,140 numbers in place of 201,728");

  await app.main.getByLabel("The image’s k").fill("7");
  await expect(app.summary).toContainText("With 7 of its 394 dimensions");
  const [original, reconstruction] = await app
    .getFigure("Image reconstruction")
    .locator("canvas")
    .evaluateAll((canvases) =>
      canvases.map((canvas) =>
        canvas
          .getContext("2d")
          .getImageData(0, 0, 512, 394)
          .data.filter((_, index) => index % 4 === 0)
          .join(),
      ),
    );
  const [A, B] = [original, reconstruction].map((levels) =>
    Matrix.rowVector(levels.split(",").map(Number)),
  );
  const [error] = (await app.readFigureTable("Image reconstruction")).get("7");
  expect(error).toBeCloseTo(Matrix.sub(A, B).norm("frobenius") / A.norm("frobenius"), 3);
  await expect(page).toHaveURL(/decomposition\.rank=7/);

  const png = await app.captureDownload(() =>
    app.main.getByRole("button", { name: "Save the reconstruction" }).click(),
  );
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([512, 394]);
  expect(
    String(await app.saveFigure("Image reconstruction", "SVG")).match(/<image /g),
  ).toHaveLength(2);
  expect(
    String(await app.saveFigure("Error and numbers stored", "CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(395);
  await app.setK(3);
  await expect(app.summary).toContainText("With 3 of its");
});

test("the header's k sets the image's rank and leaves the corpus's k alone", async ({
  app,
  page,
}) => {
  await app.open(ROUTE);
  const headerK = page.getByRole("spinbutton", { name: "k", exact: true });
  await headerK.fill("30");
  await expect(app.summary).toContainText("With 30 of its 394 dimensions");
  await expect(page.locator(".k-warning")).toBeHidden();
  await app.main.getByRole("radio", { name: "The corpus" }).check();
  await expect(headerK).toHaveValue("2");
});

test("the user's image survives a reload, reduced, and stays out of a link", async ({
  app,
  page,
}) => {
  await app.open(ROUTE);
  const getPixel = (x, y) => [(x * y * 7) % 256, (x * x + y) % 256, (11 * y * y + x) % 256, 255];
  await openImageFile(app, "mine.png", await encodeImage(page, "image/png", [1024, 64], getPixel));
  const figure = app.getFigure("Image reconstruction");
  await expect(figure).toContainText(/mine.png.*512 × 32 pixels, scaled from 1024 × 64/);
  await app.waitUntilIdle();
  const expectedTable = await app.readFigureTable("Image reconstruction");
  await page.reload();
  await app.waitUntilIdle();
  await expect(figure).toContainText(/mine.png.*512 × 32 pixels, scaled from 1024 × 64/);
  expect(await app.readFigureTable("Image reconstruction")).toEqual(expectedTable);

  await app.main.getByRole("button", { name: "Back to the photograph" }).click();
  await expect(figure).toContainText("Dorothea Lange");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(figure).toContainText("mine.png");
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByLabel("Link to share")).toBeVisible();
  await expect(page.getByRole("dialog")).toContainText("Your image is left out");
});

test("a dropped colour image has the textbook's error, and is not taken for a corpus", async ({
  app,
  page,
}) => {
  await app.open(ROUTE);
  const getColor = (x, y) => [(x * y * 7) % 256, (x * x + y) % 256, (11 * y * y + x) % 256];
  const png = await encodeImage(page, "image/png", [20, 16], (x, y) => [...getColor(x, y), 255]);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "mine.png", { type: "image/png" }));
      return transfer;
    },
    [...png],
  );
  await app.inspector.dispatchEvent("dragover", { dataTransfer });
  await expect(page.locator(".drop-zone")).toHaveText("Drop an image to decompose it");
  await app.inspector.dispatchEvent("drop", { dataTransfer });

  const A = new Matrix(
    Array.from({ length: 16 }, (_, y) =>
      Array.from({ length: 20 }, (__, x) => getColor(x, y)).flat(),
    ),
  );
  const sigma = new SingularValueDecomposition(A, { autoTranspose: true }).diagonal;
  const percent = Math.round((100 * Math.hypot(...sigma.slice(4))) / Math.hypot(...sigma));
  await expect(app.summary).toContainText(
    `With 4 of its 16 dimensions, the image is reconstructed with a relative error of ${percent}% (Frobenius norm). That takes 308 numbers in place of 960`,
  );
  await expect(app.status).toContainText("9 documents");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.main.getByLabel("In colour").click();
  await expect(app.summary).toContainText("in place of 320");
});

test("EXIF rotation and transparency are right, and a file that is no image loses nothing", async ({
  app,
  page,
}) => {
  await app.open(ROUTE);
  const jpeg = await encodeImage(page, "image/jpeg", [48, 16], (x) =>
    x < 24 ? [0, 0, 0, 255] : [255, 255, 255, 255],
  );
  // An APP1 segment with orientation 6: rotate 90° clockwise, so the left half becomes the top.
  const exif = Buffer.from(
    "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000",
    "hex",
  );
  await openImageFile(
    app,
    "turned.jpg",
    Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]),
  );
  await expect(app.getFigure("Image reconstruction")).toContainText("16 × 48 pixels");
  expect([(await readPixel(app, 8, 4))[0], (await readPixel(app, 8, 44))[0]]).toEqual([0, 255]);

  await openImageFile(
    app,
    "clear.png",
    await encodeImage(page, "image/png", [2, 1], (x) => [0, 0, 0, 255 * x]),
  );
  await expect(app.summary).toContainText("so this k does not compress it");
  expect(await readPixel(app, 0, 0)).toEqual([255, 255, 255, 255]);

  await openImageFile(app, "notes.png", Buffer.from("just words"));
  await expect(app.main.getByRole("alert")).toContainText(
    "“notes.png” was not opened. It is not an image",
  );
  await expect(app.getFigure("Image reconstruction")).toContainText("clear.png");
  await app.main.getByRole("button", { name: "Back to the photograph" }).click();
  await expect(app.summary).toContainText("394 dimensions");
});
