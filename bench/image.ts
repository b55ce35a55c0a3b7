import type { Page } from "@playwright/test";
import { openApp, timeInteraction, timeFills, type BenchContext } from "./harness.ts";
import { toTiming, type Measurement } from "./results.ts";

const CASES = [
  { name: "64 × 48", size: [64, 48], ks: [5, 20, 40] },
  { name: "4,000 × 4,000", size: [4000, 4000], ks: [480, 490, 500, 510, 470] },
];

export async function benchImage(bench: BenchContext): Promise<Measurement[]> {
  const page = await openApp(bench, "decomposition?corpus=nine-titles&decomposition.mode=image");
  const slider = page.getByLabel("The image’s k");
  const measurements: Measurement[] = [
    toTiming("Image, the photograph: move k", await timeFills(slider, [5, 50, 100, 200, 390]), 100),
  ];
  for (const { name, size, ks } of CASES) {
    const file = {
      name: "image.jpg",
      mimeType: "image/jpeg",
      buffer: await createColorJpeg(page, size),
    };
    const openTime = await timeInteraction(page, () =>
      page.getByLabel("Open an image").setInputFiles(file),
    );
    measurements.push(
      toTiming(`Image, ${name} in colour: open and decompose`, openTime, 2000),
      toTiming(`Image, ${name} in colour: move k`, await timeFills(slider, ks), 100),
    );
  }
  await page.close();
  return measurements;
}

/** Returns the example photograph, resized to `size` and tinted. */
async function createColorJpeg(page: Page, size: number[]): Promise<Buffer> {
  const dataUrl = await page.evaluate(async ([width, height]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d")!;
    const photograph = await (await fetch("examples/photograph.jpg")).blob();
    context.drawImage(await createImageBitmap(photograph), 0, 0, width, height);
    const tint = context.createLinearGradient(0, 0, width, height);
    ["#06f6", "#fc06", "#f036"].forEach((color, index) => tint.addColorStop(index / 2, color));
    context.fillStyle = tint;
    context.fillRect(0, 0, width, height);
    return canvas.toDataURL("image/jpeg");
  }, size);
  return Buffer.from(dataUrl.split(",")[1], "base64");
}
