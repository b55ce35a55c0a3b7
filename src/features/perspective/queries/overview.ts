import {
  getAxisKey,
  getAxisVector,
  getNoDirectionReason,
  toUnitVector,
  type Axis,
  type NoDirectionReason,
} from "../../../engine/methods/perspective/axis.ts";
import {
  computeBasisChange,
  type BasisChange,
  type Vector2,
} from "../../../engine/methods/perspective/basis-change.ts";
import { computeCoordinateColumns } from "../../../engine/methods/perspective/coordinate-columns.ts";
import {
  getProminentTerms,
  selectExampleSubject,
} from "../../../engine/methods/perspective/example-subject.ts";
import {
  perspective,
  type Cosines,
  type NearDependence,
  type Perspective,
  type RejectedAxis,
} from "../../../engine/methods/perspective/perspective.ts";
import { getDefaultAxes } from "../../../engine/methods/perspective/suggest-axes.ts";
import type { Space } from "../../../engine/space/space.ts";
import type { Vector } from "../../../engine/space/vectors.ts";
import {
  annotateText,
  getExcerpt,
  type AnnotatedText,
} from "../../../runtime/shared/annotated-text.ts";
import type { Item } from "../../../runtime/shared/items.ts";
import { resolveTextInput } from "../../../runtime/shared/text-input.ts";
import { createPerspective, getPlottedIndices, type PerspectiveRequest } from "./coordinates.ts";

export interface AxisProfile {
  of: Axis;
  coordinates: number[];
  share: number;
  /** The distance from the span of the axes. */
  distance: number;
}

export interface PerspectiveOverview {
  k: number;

  unitLength: boolean;
  /** `axes` is the accepted subset of these. */
  requestedAxes: Axis[];
  axes: Axis[];
  rejectedAxes: RejectedAxis[];
  nearDependence?: NearDependence;
  metric: number[][];
  replaced?: number[];
  plotted: number[];
  /** The last selected item that has a vector and is not an axis, or else an example. */
  subject?: AxisProfile;
  /** The start of the subject, if it is a document. */
  excerpt?: string;
  /** For each plotted axis, the terms with the largest coordinates. */
  topTerms: Item[][];
  change?: BasisChange;
  input: {
    text: string;
    marked: AnnotatedText;
    profile?: AxisProfile;
    noDirectionReason?: NoDirectionReason;
    missingId?: string;
  };
  /** The requested axes that contain ignored words, with those words. */
  ignored: { axis: Axis; marked: AnnotatedText }[];
  /** Two selected items; the subject and the typed text; the plotted axes. Some may be missing. */
  pairs: (Cosines & { of: [Axis, Axis]; isSelected: boolean })[];
}

const MAX_MARKED_LENGTH = 400;
/** The fraction of an example query's squared norm that the axes must span for it to be used. */
const MIN_SAMPLE_FRACTION = 0.2;
const TOP_TERM_COUNT = 2;
const MIN_TOP_COORDINATE = 0.05;

export async function getOverview(
  space: Space,
  request: PerspectiveRequest & { text?: string; sampleText?: string; selection: Item[] },
): Promise<PerspectiveOverview> {
  const { unitLength, text = getDefaultText(space, request.sampleText) } = request;
  const namedBasis = createPerspective(space, request);
  const plotted = getPlottedIndices(namedBasis, request);
  const selected = request.selection.filter((item) => getAxisVector(space, item));
  const isNotAxis = (item: Item): boolean =>
    !namedBasis.axes.map(getAxisKey).includes(getAxisKey(item));
  const resolved = resolveTextInput(space, text);
  const typedInput: Axis =
    resolved.item?.kind === "document" ? resolved.item : { kind: "text", text: resolved.text };
  const typedText = typedInput.kind === "text" ? typedInput.text : "";
  const subject =
    selected.findLast(isNotAxis) ?? (await selectExampleSubject(namedBasis, plotted, typedInput));
  const document = subject?.kind === "document" ? space.getDocumentIndex(subject.id) : undefined;

  function getScaledVector(of: Axis): Vector | undefined {
    const vector = getAxisVector(space, of);
    return vector && unitLength ? toUnitVector(vector) : vector;
  }
  function getProfile(of: Axis): AxisProfile | undefined {
    const vector = getScaledVector(of);
    if (!vector) return undefined;
    return { of, ...namedBasis.profile(vector)!, distance: namedBasis.span.getDistance(vector) };
  }
  const pairs = [
    selected.slice(-2),
    [subject, typedInput],
    plotted.map((index) => namedBasis.axes[index]),
  ].flatMap(([a, b], index) => {
    const cosines = a && b && getAxisKey(a) !== getAxisKey(b) && namedBasis.cosines(a, b);
    return cosines ? { ...cosines, of: [a, b] as [Axis, Axis], isSelected: index === 0 } : [];
  });

  return {
    k: space.k,
    unitLength,
    requestedAxes: request.axes ?? namedBasis.axes,
    axes: namedBasis.axes,
    rejectedAxes: namedBasis.leftOut,
    nearDependence: namedBasis.nearDependence(),
    metric: namedBasis.metric(),
    replaced: namedBasis.basis.replaced,
    plotted,
    topTerms: await findTopTerms(namedBasis, plotted),
    excerpt: document === undefined ? undefined : getExcerpt(space.documents[document].text, 70),
    subject: subject && getProfile(subject),
    change:
      subject && plotted.length === 2
        ? computeBasisChange(namedBasis, getScaledVector(subject)!, plotted as Vector2)
        : undefined,
    input: {
      text,
      missingId: resolved.missingId,
      marked: annotateText(space, typedText, { length: MAX_MARKED_LENGTH }),
      profile: getProfile(typedInput),
      noDirectionReason: getNoDirectionReason(space, typedInput),
    },
    ignored: (request.axes ?? []).flatMap((axis) => findIgnoredWords(space, axis)),
    pairs,
  };
}

function findIgnoredWords(space: Space, axis: Axis): PerspectiveOverview["ignored"] {
  const operands = axis.kind === "contrast" ? [axis.plus, axis.minus] : [axis];
  const text = operands
    .flatMap((operand) => (operand.kind === "text" ? operand.text : []))
    .join("\n");
  const marked = annotateText(space, text);
  const words = marked.words.filter(({ reason }) => reason);
  return words.length > 0 ? [{ axis, marked: { ...marked, words } }] : [];
}

/** Returns `sample` if the suggested axes represent it well enough, or else the suggested text. */
function getDefaultText(space: Space, sample = ""): string {
  const { axes, text } = getDefaultAxes(space);
  const fraction = perspective(space, { axes: axes.slice(0, 2) }).profile(sample)?.share ?? 0;
  return fraction >= MIN_SAMPLE_FRACTION ? sample : text;
}

/** Returns the terms with the largest coordinates on each plotted axis, other than the axes. */
async function findTopTerms(namedBasis: Perspective, plotted: number[]): Promise<Item[][]> {
  const coordinates = await computeCoordinateColumns(namedBasis, {
    kind: "term",
    unitLength: true,
  });
  const keys = namedBasis.axes.map(getAxisKey);
  return plotted.map((index) => {
    const values = coordinates
      .getCoordinates(index)
      .map((value) => (value > MIN_TOP_COORDINATE ? value : NaN));
    return getProminentTerms(namedBasis.space, values, TOP_TERM_COUNT + keys.length)
      .filter((item) => !keys.includes(getAxisKey(item)))
      .slice(0, TOP_TERM_COUNT);
  });
}
