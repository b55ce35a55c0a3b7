/** Shifts `targets`, in order, until they are at least `gap` apart and within the bounds. */
export function dodgePositions(
  targets: number[],
  gap: number,
  [min, max]: [number, number],
): number[] {
  const order = Array.from(targets.keys()).sort((a, b) => targets[a] - targets[b]);
  const positions = [...targets];
  let floor = min;
  for (const index of order) floor = (positions[index] = Math.max(positions[index], floor)) + gap;
  let ceiling = max;
  for (const index of order.toReversed()) {
    ceiling = (positions[index] = Math.min(positions[index], ceiling)) - gap;
  }
  return positions;
}
