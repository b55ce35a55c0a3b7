const integerFormat = new Intl.NumberFormat("en");
const decimalFormat = new Intl.NumberFormat("en", {
  maximumFractionDigits: 20,
  signDisplay: "negative",
});

/** Formats an integer with thousands separators: "28,707". */
export function formatCount(count: number): string {
  return integerFormat.format(count);
}

/** Formats a count with its noun: "1 term", "28,707 documents". */
export function pluralize(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** Uses a U+2212 minus sign, which is omitted if the value rounds to zero. */
export function formatFixed(value: number, decimals = 2): string {
  const digits = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(digits) !== 0 ? `−${digits}` : digits;
}

/** Rounds to `digits` significant digits, but never beyond the nearest integer. */
export function formatNumber(value: number, digits = 3): string {
  const isLarge = Math.abs(value) >= 10 ** digits;
  const rounded = isLarge ? Math.round(value) : Number(value.toPrecision(digits));
  return decimalFormat.format(rounded).replace("-", "−");
}

/** Formats a fraction as a percentage. It never rounds to "0%" or "100%". */
export function formatPercent(fraction: number): string {
  const percent = 100 * fraction;
  const distance = Math.min(Math.abs(percent), Math.abs(100 - percent));
  if (distance > 1e-4 && distance < 0.05) return percent < 50 ? "under 0.1%" : "over 99.9%";
  const needsDecimal = distance > 1e-4 && (distance < 1 || Math.abs(percent) < 9.95);
  return `${formatFixed(percent, needsDecimal ? 1 : 0)}%`;
}

/** Formats a size in decimal units: "12 kB", "3.4 MB". */
export function formatBytes(bytes: number): string {
  const units = ["kB", "MB", "GB"];
  const power = bytes < 999_500 ? 1 : bytes < 999_500_000 ? 2 : 3;
  const amount = Math.max(1, bytes / 1000 ** power);
  return `${formatNumber(amount, 2)} ${units[power - 1]}`;
}

export function formatCosine(cosine: number | undefined, decimals = 2): string {
  return cosine === undefined ? "no cosine" : formatFixed(cosine, decimals);
}

/** Returns "p = 0.032", or "p < 0.001". */
export function formatPValue(pValue: number): string {
  return pValue < 0.001 ? "p < 0.001" : `p = ${formatFixed(pValue, pValue < 0.1 ? 3 : 2)}`;
}

/** Returns "a, b and c". */
export function formatList(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** Lists the nonzero counts: `{ term: 2, file: 0, edit: 1 }` gives "2 terms and 1 edit". */
export function formatCounts(countsByNoun: Record<string, number>): string {
  const entries = Object.entries(countsByNoun).filter(([, count]) => count > 0);
  return formatList(entries.map(([noun, count]) => pluralize(count, noun)));
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
