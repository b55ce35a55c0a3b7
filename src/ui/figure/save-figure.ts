import interFont from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline";
import { create } from "d3";
import { type Table } from "../../formats/export/csv.ts";
import { measureTextWidth } from "../charts/measure-text.ts";
import { downloadFile, toFileStem, downloadCsv } from "../download.ts";
import { getFrameRect } from "../magnification.ts";
import { PRINT_SCALE, getCanvasDataUrl } from "./canvas-image.ts";

export type FigureFormat = "svg" | "png" | "csv";

interface SavedFigure {
  title: string;
  subtitle?: string;
  plot: HTMLElement;
  getTable: () => Promise<Table>;
}

export async function saveFigure(format: FigureFormat, figure: SavedFigure): Promise<void> {
  const name = `${toFileStem(figure.title)}.${format}`;
  if (format === "csv") return downloadCsv(name, await figure.getTable());
  const svg = new Blob([serializeSvg(figure)], { type: "image/svg+xml" });
  downloadFile(name, format === "svg" ? svg : await toPng(svg));
}

async function toPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PRINT_SCALE, image.height * PRINT_SCALE);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

const MARGIN = 16;
const TITLE_HEIGHT = 28;
const SUBTITLE_HEIGHT = 19;

/** The exported file has no stylesheet, so these properties are inlined as attributes. */
// prettier-ignore
const INLINED_STYLES = [
  "fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray",
  "stroke-linejoin", "stroke-linecap", "stop-color", "stop-opacity", "opacity", "paint-order",
  "font-family", "font-size", "font-style", "font-weight", "text-anchor", "dominant-baseline",
  "text-decoration-line", "visibility",
];

/** Characters that user text can contain but XML 1.0 cannot. */
// oxlint-disable-next-line no-control-regex
const INVALID_XML_CHARACTERS = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;

/** Serializes the `svg` and `canvas` layers of `plot` as one self-contained SVG file. */
function serializeSvg({ plot, title, subtitle }: SavedFigure): string {
  const frame = getFrameRect(plot);
  const { color, fontFamily } = getComputedStyle(plot);
  const width =
    Math.ceil(Math.max(plot.scrollWidth, measureTextWidth(subtitle ?? ""))) + 2 * MARGIN;
  const headHeight = TITLE_HEIGHT + (subtitle ? SUBTITLE_HEIGHT : 0);
  const height = Math.ceil(plot.scrollHeight) + 2 * MARGIN + headHeight;
  const file = create("svg").attr("width", width).attr("height", height);
  file.attr("viewBox", `0 0 ${width} ${height}`);
  file.append("title").text(title);
  file
    .append("style")
    .text(`@font-face{font-family:"Inter Variable";font-weight:100 900;src:url(${interFont})}`);
  const background = getComputedStyle(plot).getPropertyValue("--surface");
  file.append("rect").attr("width", width).attr("height", height).attr("fill", background);
  const appendText = (text: string, y: number, font: string): unknown =>
    file
      .append("text")
      .attr("x", MARGIN)
      .attr("y", y)
      .attr("style", `font:${font} ${fontFamily};fill:${color}`)
      .text(text);
  appendText(title, MARGIN + 14, "650 15px");
  if (subtitle) appendText(subtitle, MARGIN + 14 + SUBTITLE_HEIGHT, "13px");

  for (const layer of plot.querySelectorAll("canvas, svg:not(svg svg)")) {
    const box = getFrameRect(layer);
    const copy =
      layer instanceof HTMLCanvasElement
        ? file.append<Element>("image").attr("href", getCanvasDataUrl(layer))
        : file.append(() => cloneWithStyles(layer));
    copy
      .attr("x", box.left - frame.left + plot.scrollLeft + MARGIN)
      .attr("y", box.top - frame.top + plot.scrollTop + MARGIN + headHeight)
      .attr("width", box.width)
      .attr("height", box.height);
  }
  return new XMLSerializer().serializeToString(file.node()!).replace(INVALID_XML_CHARACTERS, "");
}

function cloneWithStyles(original: Element, inherited?: CSSStyleDeclaration): Element {
  const copy = original.cloneNode() as SVGElement;
  const style = getComputedStyle(original);
  for (const name of ["class", "style", "tabindex", "role"]) copy.removeAttribute(name);
  for (const name of INLINED_STYLES) {
    const value = style.getPropertyValue(name);
    const isInherited = name !== "opacity" && value === inherited?.getPropertyValue(name);
    if (isInherited && !copy.hasAttribute(name)) continue;
    // A computed `url()` is absolute, and would refer to the page.
    if (!copy.getAttribute(name)?.startsWith("url(")) copy.setAttribute(name, value);
  }
  for (const child of original.childNodes) {
    copy.append(child instanceof Element ? cloneWithStyles(child, style) : child.cloneNode());
  }
  return copy;
}
