import type { PartName } from "../../../engine/methods/dialogue/coverage.ts";

export type PlanePoint = [x: number, y: number];

export type PartLengths = Record<PartName, number>;

interface PartsLayout {
  /** The end of the turn's unit vector. The expectation points along x, and y is up. */
  tip: PlanePoint;
  /** The projection of `tip` on the x axis. */
  foot: PlanePoint;
  /** Head to tail, from the origin to `tip`. `outward` is the triangle's outward unit normal. */
  arrows: { part: PartName; from: PlanePoint; to: PlanePoint; outward: PlanePoint }[];
}

/**
 * Lays out Figure 6 to scale, in the plane of the turn and the expectation. The turn's relevant and
 * irrelevant components are each the hypotenuse of an old and a new part. Both right triangles are
 * rotated into the plane.
 */
export function computePartsLayout(cosine: number, lengths: PartLengths): PartsLayout {
  const origin: PlanePoint = [0, 0];
  const foot: PlanePoint = [cosine, 0];
  const tip: PlanePoint = [cosine, Math.hypot(lengths.irrelevantOld, lengths.irrelevantNew)];
  const sign = cosine < 0 ? -1 : 1;

  const layOutTriangle = (
    from: PlanePoint,
    direction: PlanePoint,
    oldPart: PartName,
    newPart: PartName,
  ): PartsLayout["arrows"] => {
    const rotateQuarterTurn = ([x, y]: PlanePoint): PlanePoint => [sign * y, -sign * x];
    const normal = rotateQuarterTurn(direction);
    const angle = Math.atan2(lengths[newPart], lengths[oldPart]);
    const getHeading = (rotation: number): PlanePoint => [
      direction[0] * Math.cos(rotation) + normal[0] * Math.sin(rotation),
      direction[1] * Math.cos(rotation) + normal[1] * Math.sin(rotation),
    ];
    const createArrow = (
      part: PartName,
      start: PlanePoint,
      [x, y]: PlanePoint,
    ): PartsLayout["arrows"][number] => ({
      part,
      from: start,
      to: [start[0] + lengths[part] * x, start[1] + lengths[part] * y],
      outward: rotateQuarterTurn([x, y]),
    });
    const first = createArrow(oldPart, from, getHeading(angle));
    return [first, createArrow(newPart, first.to, getHeading(angle - Math.PI / 2))];
  };

  return {
    tip,
    foot,
    arrows: [
      ...layOutTriangle(origin, [sign, 0], "relevantOld", "relevantNew"),
      ...layOutTriangle(foot, [0, 1], "irrelevantOld", "irrelevantNew"),
    ],
  };
}
