/** One check of `npm run evaluate`. */
export interface CheckResult {
  name: string;
  passed: boolean;
  detail: string;
}

/** One figure of `npm run bench`, with its target as `max` or `min`. */
export interface Measurement {
  name: string;
  value: number;
  /** "ms", "s", "MB", "×", or "" for a plain number. */
  unit: string;
  max?: number;
  min?: number;
}

export function toTiming(name: string, milliseconds: number, max?: number): Measurement {
  return { name, value: milliseconds, unit: "ms", max };
}

export function prefixNames(prefix: string, measurements: Measurement[]): Measurement[] {
  return measurements.map((entry) => ({ ...entry, name: `${prefix}: ${entry.name}` }));
}
