import { expect, test } from "vitest";
import { decomposeImage } from "./decompose-image.ts";

/** `getPixel` returns a gray intensity or RGBA values. */
function createImage(width, height, getPixel) {
  const pixels = Array.from({ length: width * height }, (_, index) => {
    const color = getPixel(index % width, Math.floor(index / width));
    return typeof color === "number" ? [color, color, color, 255] : color;
  });
  return { width, height, data: Uint8ClampedArray.from(pixels.flat()) };
}

const getIntensity = (x, y, channel = 0) =>
  ((x * x + 3 * x * y + 7 * y * y + 50 * channel * y) % 97) + x;
const grayImage = createImage(150, 110, getIntensity);
const colorImage = createImage(60, 130, (x, y) => [
  getIntensity(x, y),
  getIntensity(x, y, 1),
  getIntensity(x, y, 2),
  255,
]);

// From numpy.linalg.svd: σ₁, and at k = 10 the relative error and the first reconstructed value.
test.each([
  {
    name: "grey",
    pixels: grayImage,
    stored: 2610,
    cells: 16_500,
    expected: [16747.228, 0.1718883, 12],
  },
  {
    name: "colour",
    pixels: colorImage,
    stored: 3110,
    cells: 23_400,
    expected: [12176.622, 0.2866166, 20],
  },
])(
  "a $name image has NumPy's error, and is reconstructed exactly at full rank",
  async ({ pixels, stored, cells, expected }) => {
    const decomposition = await decomposeImage(pixels);
    const reconstruction = decomposition.rebuild(10);
    expect(decomposition.singularValues[0] / expected[0]).toBeCloseTo(1, 5);
    expect(reconstruction.error).toBeCloseTo(expected[1], 5);
    expect(reconstruction.image.data[0]).toBe(expected[2]);
    expect([reconstruction.stored, decomposition.cells]).toEqual([stored, cells]);

    const squares = pixels.data.reduce(
      (sum, value, index) => sum + (value - reconstruction.image.data[index]) ** 2,
      0,
    );
    expect(
      Math.sqrt(squares / (0.75 * pixels.data.length)) / reconstruction.levelError,
    ).toBeCloseTo(1, 2);
    const fullRank = decomposition.rebuild(1000);
    expect(fullRank.error).toBe(0);
    expect(fullRank.image.data.filter((value, index) => value !== pixels.data[index])).toHaveLength(
      0,
    );
  },
);

test("a chessboard has rank 2, black squares and all", async () => {
  const board = createImage(128, 128, (x, y) => (((x >> 4) + (y >> 4)) % 2) * 255);
  const { singularValues, rebuild: reconstruct } = await decomposeImage(board);
  expect(singularValues.map(Math.round)).toEqual([255 * 64, 255 * 64]);
  expect(reconstruct(1).error).toBeCloseTo(Math.SQRT1_2, 5);
  expect(reconstruct(2).image.data.join()).toBe(board.data.join());
});

test("transparent pixels are composited over white, and their color is ignored", async () => {
  const { original, channels } = await decomposeImage(
    createImage(2, 1, (x) => (x ? [0, 0, 0, 51] : [255, 0, 0, 0])),
  );
  expect(channels).toBe(1);
  expect([...original.data]).toEqual([255, 255, 255, 255, 204, 204, 204, 255]);
});

test("a colour image can be converted to grayscale by its luma", async () => {
  const { original } = await decomposeImage(
    createImage(1, 1, () => [255, 0, 0, 255]),
    { colour: false },
  );
  expect([...original.data]).toEqual([76, 76, 76, 255]);
});

test("a black image, a wrong size and a wrong k each throw a specific error", async () => {
  await expect(decomposeImage(createImage(3, 3, () => 0))).rejects.toThrow("all black");
  await expect(decomposeImage({ ...grayImage, width: 7 })).rejects.toThrow("four numbers");
  const { rebuild: reconstruct } = await decomposeImage(createImage(2, 2, () => 9));
  expect(() => reconstruct(0)).toThrow("`k` must be a positive integer; received 0.");
});
