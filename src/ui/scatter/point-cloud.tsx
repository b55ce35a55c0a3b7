import { rgb, scaleLog } from "d3";
import { useLayoutEffect, useMemo, useRef, useSyncExternalStore, type ReactElement } from "react";
import { canvasRenderers } from "../figure/canvas-image.ts";
import { useMagnification } from "../magnification.ts";
import { useTheme } from "../theme.ts";
import type { Size, VisibleLayer } from "./viewport.ts";

// Radius and opacity decrease with the number of visible points, so that density stays perceptible.
const radiusScale = scaleLog([500, 10_000, 150_000], [2.4, 1.3, 0.8]).clamp(true);
const opacityScale = scaleLog([500, 10_000, 150_000], [0.8, 0.55, 0.35]).clamp(true);

function subscribeToResize(onChange: () => void): () => void {
  addEventListener("resize", onChange);
  return () => removeEventListener("resize", onChange);
}

/** From 0 to 255. Labels and other layers must stay legible over a dense layer of one color. */
const MAX_ALPHA = { plain: 190, colored: 240, behind: 60 };

interface PointCloudProps extends Size {
  visibleLayer: VisibleLayer;
  isDimmed?: boolean;
  isBehind?: boolean;
  /** The number of other visible points of the same kind. */
  siblingCount?: number;
}

/** Draws colored or masked layers in front of the others. */
export function PointClouds(props: {
  layers: VisibleLayer[];
  dimmed: VisibleLayer[];
  size: Size;
}): ReactElement {
  const { layers, dimmed, size } = props;
  const front = layers.filter(({ layer }) => layer.coloring ?? layer.mask);
  const others = layers.filter((visibleLayer) => !front.includes(visibleLayer));
  const siblingCount = front.at(0)?.rows.length;
  const renderCloud = (
    visibleLayer: VisibleLayer,
    style: Partial<PointCloudProps>,
  ): ReactElement => (
    <PointCloud key={visibleLayer.layer.kind} visibleLayer={visibleLayer} {...size} {...style} />
  );
  return (
    <>
      {dimmed.map((layer) => renderCloud(layer, { isDimmed: true, siblingCount }))}
      {[...others, ...front].map((layer) =>
        renderCloud(layer, { isBehind: front.length > 0 && others.includes(layer) }),
      )}
    </>
  );
}

/** Renders a layer on a canvas, for point counts that are too large for SVG. */
function PointCloud(props: PointCloudProps): ReactElement {
  const { visibleLayer, isDimmed, isBehind, siblingCount = 0, width, height } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const isDark = useTheme((theme) => theme.isDark);
  const ratio =
    useSyncExternalStore(subscribeToResize, () => devicePixelRatio) * useMagnification();
  const image = useMemo(
    () => new ImageData(Math.round(width * ratio), Math.round(height * ratio)),
    [width, height, ratio],
  );
  const { kind } = visibleLayer.layer;
  const coloring = isDimmed ? undefined : visibleLayer.layer.coloring;
  // A few dimmed points must not be larger than the many undimmed ones.
  const pointCount = Math.max(visibleLayer.rows.length, siblingCount);
  const colors = useRef<PointStyle["colors"]>([]);
  useLayoutEffect(() => {
    const element = canvas.current!;
    const names = coloring?.colors ?? [`var(--${isDimmed ? "line-strong" : kind})`];
    colors.current = names.map((name) => {
      element.style.color = name;
      return rgb(getComputedStyle(element).color);
    });
  }, [coloring, kind, isDimmed, isDark]);
  useLayoutEffect(() => {
    function paintImage(target: ImageData, scale: number): ImageData {
      const radius = radiusScale(pointCount) * scale;
      paintPoints(target, visibleLayer, scale, {
        colors: colors.current,
        colorIndices: coloring?.indices,
        maxAlpha: MAX_ALPHA[isBehind ? "behind" : coloring ? "colored" : "plain"],
        radius,
        opacity: opacityScale(visibleLayer.rows.length) + (coloring ? 0.15 : 0),
        // At a radius of one pixel or less, corners are invisible and would double the work.
        isSquare: kind === "document" && radius > 1,
      });
      return target;
    }
    canvas.current!.getContext("2d")!.putImageData(paintImage(image, ratio), 0, 0);
    canvasRenderers.set(canvas.current!, (scale) =>
      paintImage(new ImageData(width * scale, height * scale), scale),
    );
  }, [image, width, height, visibleLayer, ratio, isDark, coloring, kind, isBehind, pointCount]);
  return (
    <canvas ref={canvas} width={image.width} height={image.height} style={{ width, height }} />
  );
}

/** Rows are painted in interleaved passes, so that later rows do not hide earlier ones. */
const PASS_COUNT = 4;

interface PointStyle {
  colors: { r: number; g: number; b: number }[];
  /** An index into `colors` for each row. Defaults to the first color. */
  colorIndices?: Uint8Array;
  /** In image pixels. */
  radius: number;
  opacity: number;
  /** The maximum accumulated alpha, from 0 to 255. */
  maxAlpha: number;
  isSquare: boolean;
}

/**
 * Rasterizes the points directly into `image`, which is ten times as fast as canvas paths.
 * Overlapping points accumulate alpha. `ratio` is image pixels per CSS pixel.
 */
function paintPoints(
  image: ImageData,
  visibleLayer: VisibleLayer,
  ratio: number,
  style: PointStyle,
): void {
  const { width, height } = image;
  const { colorIndices, maxAlpha } = style;
  // Each RGBA pixel is accessed as one little-endian 32-bit integer.
  const colors = Int32Array.from(style.colors, ({ r, g, b }) => r | (g << 8) | (b << 16));
  const pixels = new Int32Array(image.data.buffer).fill(colors[0]);
  const extent = Math.ceil(style.radius - 0.5);
  const { offsets, coverages } = createKernel(style, extent, width);
  const { rows, left, top } = visibleLayer;
  // Large marks, as in an exported image, always use the full kernel.
  const saturatedAlpha = extent > 2 ? 256 : 0.9 * maxAlpha;
  const passCount = colorIndices ? PASS_COUNT : 1;
  for (let pass = 0; pass < passCount; pass++) {
    for (let pointIndex = 0; pointIndex < rows.length; pointIndex++) {
      if ((rows[pointIndex] & (passCount - 1)) !== pass) continue;
      const x = Math.floor(left[pointIndex] * ratio);
      const y = Math.floor(top[pointIndex] * ratio);
      if (x < extent || y < extent || x >= width - extent || y >= height - extent) continue;
      const color = colors[colorIndices ? colorIndices[rows[pointIndex]] : 0];
      const center = y * width + x;
      // Where alpha is nearly saturated, painting only the center pixel looks the same.
      const kernelSize = pixels[center] >>> 24 >= saturatedAlpha ? 1 : offsets.length;
      for (let cell = 0; cell < kernelSize; cell++) {
        const index = center + offsets[cell];
        const baseColor = pixels[index] & 0xffffff;
        const previousAlpha = pixels[index] >>> 24;
        const alpha = previousAlpha + (((maxAlpha - previousAlpha) * coverages[cell]) >> 8);
        const blended =
          previousAlpha === 0 || baseColor === color
            ? color
            : blendColors(
                baseColor,
                color,
                Math.min(256, (coverages[cell] * maxAlpha) / alpha) | 0,
              );
        pixels[index] = (alpha << 24) | blended;
      }
    }
  }
}

/** `fraction` weights `overlayColor`, out of 256. Red and blue share one multiplication. */
function blendColors(baseColor: number, overlayColor: number, fraction: number): number {
  const redAndBlue =
    Math.imul(baseColor & 0xff00ff, 256 - fraction) + Math.imul(overlayColor & 0xff00ff, fraction);
  const green = (baseColor & 0xff00) * (256 - fraction) + (overlayColor & 0xff00) * fraction;
  return ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}

/** The pixel offsets that a point covers, center first, and their coverage out of 256. */
function createKernel(
  style: PointStyle,
  extent: number,
  width: number,
): Record<"offsets" | "coverages", Int32Array> {
  const offsets: number[] = [];
  const coverages: number[] = [];
  for (let y = -extent; y <= extent; y++) {
    for (let x = -extent; x <= extent; x++) {
      const distance = style.isSquare ? 1.1 * Math.max(Math.abs(x), Math.abs(y)) : Math.hypot(x, y);
      const fraction = 256 * style.opacity * Math.min(1, style.radius + 0.5 - distance);
      if (fraction < 4) continue;
      const insertIndex = x === 0 && y === 0 ? 0 : offsets.length;
      offsets.splice(insertIndex, 0, y * width + x);
      coverages.splice(insertIndex, 0, fraction);
    }
  }
  return { offsets: Int32Array.from(offsets), coverages: Int32Array.from(coverages) };
}
