import { interpolatePlasma } from "d3";

/**
 * [light theme, dark theme] pairs. Any two colors, `fallbackColor` included, are at least 0.07
 * apart in Oklab, also under simulated protanopia, deuteranopia and tritanopia.
 */
const CATEGORIES = [
  ["#397bd6", "#57aeff"],
  ["#ff8c00", "#ffb52e"],
  ["#b31c00", "#ff5d15"],
  ["#2ec350", "#88dea2"],
  ["#6a22a8", "#9270ff"],
  ["#e585ff", "#d5c6f5"],
  ["#16674e", "#38a65d"],
  ["#c44e93", "#c863b0"],
  ["#8ad9e5", "#b7fff5"],
  ["#997f43", "#f2f789"],
];

/** The categorical palette, as CSS colors. */
export const categoryColors = CATEGORIES.map(([light, dark]) => `light-dark(${light}, ${dark})`);

/** For missing values, and for categories beyond the palette. */
export const fallbackColor = "light-dark(#a9a69d, #77746c)";

/** From dark at 0 to light at 1, omitting the end that is too close to the background. */
export function getSequentialColor(fraction: number): string {
  return `light-dark(${interpolatePlasma(0.88 * fraction)}, ${interpolatePlasma(0.2 + 0.78 * fraction)})`;
}
