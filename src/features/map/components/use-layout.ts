import { useEffect, useMemo, useRef, useState } from "react";
import type { Points } from "../../../runtime/shared/points.ts";
import { useSpace } from "../../../state/use-space.ts";
import { useStreamingQuery, type StreamOptions } from "../../../state/use-streaming-query.ts";
import { KeyedPayload } from "../queries/keyed-payload.ts";
import type { NeighborPreservation } from "../queries/layout.ts";

const DEBOUNCE_MS = 450;
/** With at most this many terms and documents, the queries are too fast to need debouncing. */
const MAX_IMMEDIATE_POINT_COUNT = 300;

/** Options for the queries of layout.ts. They debounce a change of the settings, such as a dragged k. */
export function useLayoutOptions(debouncesEveryChange = false): StreamOptions {
  const { querySettings, documents, terms } = useSpace();
  const previousSettings = useRef(querySettings);
  useEffect(() => void (previousSettings.current = querySettings));
  // oxlint-disable-next-line react/refs -- it sets only the delay, and state would cost a render
  const isDebounced = debouncesEveryChange || previousSettings.current !== querySettings;
  const isLarge = documents + terms > MAX_IMMEDIATE_POINT_COUNT;
  return { isBackground: true, debounceMs: isDebounced && isLarge ? DEBOUNCE_MS : 0 };
}

/** Returns the neighbor preservation of the first point set, and a setter for the plot's aspect ratio. */
export function useNeighborPreservation(
  points: Points | undefined,
  debouncesEveryChange: boolean,
): [NeighborPreservation | undefined, (aspectRatio: number) => void] {
  const [aspectRatio, setAspectRatio] = useState<number>();
  const request = useMemo(() => {
    if (!points?.sets.length || !aspectRatio) return undefined;
    return new KeyedPayload({ modelId: points.modelId, set: points.sets[0], aspectRatio });
  }, [points, aspectRatio]);
  const options = useLayoutOptions(debouncesEveryChange);
  const { isDone, latest } = useStreamingQuery("map", "streamPreservation", request, options);
  // After a resize the previous result stays until the next, so that the caption does not flicker.
  const [cached, setCached] = useState<{ points?: Points; result?: NeighborPreservation }>({});
  if (isDone && latest !== cached.result) setCached({ points, result: latest });
  return [points && cached.points === points ? cached.result : undefined, setAspectRatio];
}
