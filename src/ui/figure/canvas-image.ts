/** Image pixels per CSS pixel: about 300 dpi, for print. */
export const PRINT_SCALE = 3;

/** For each registered canvas, a function that renders it again at `scale` for export. */
export const canvasRenderers = new WeakMap<HTMLCanvasElement, (scale: number) => ImageData>();

/** Returns `canvas` as a data URL, at `PRINT_SCALE` if it has a renderer. */
export function getCanvasDataUrl(canvas: HTMLCanvasElement): string {
  const image = canvasRenderers.get(canvas)?.(PRINT_SCALE);
  if (!image) return canvas.toDataURL();
  const scaledCanvas = document.createElement("canvas");
  [scaledCanvas.width, scaledCanvas.height] = [image.width, image.height];
  scaledCanvas.getContext("2d")!.putImageData(image, 0, 0);
  return scaledCanvas.toDataURL();
}
