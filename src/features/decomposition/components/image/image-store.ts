import { create } from "zustand";
import { runQuery } from "../../../../runtime/client.ts";
import { getErrorMessage } from "../../../../state/notifications.ts";
import type { StoredImage } from "../../../../state/shared-fields.ts";
import { useStore } from "../../../../state/store.ts";
import { usePendingQueries } from "../../../../state/use-query.ts";
import type { LiveSpace } from "../../../../state/use-space.ts";
import { useStateField } from "../../../../state/use-state-field.ts";
import { decompositionState } from "../../definition.ts";
import type { DecomposedImage } from "../../queries/image.ts";

interface ImageStore {
  /** The source of `decomposition`. Undefined for the default photograph. */
  image?: StoredImage;
  decomposition?: DecomposedImage;
  /** The error message for the last file. The previous decomposition stays visible. */
  errorMessage?: string;
  pendingCount: number;
}

/** A cache of the decomposition on screen. The image itself is an input of the workspace. */
export const useImageStore = create<ImageStore>(() => ({ pendingCount: 0 }));

let latestId = 0;
let latestRequest: { image?: StoredImage; isGray: boolean } | undefined;

/** Decomposes `image`, or the photograph without one, unless that was the latest request. */
export async function showImage(
  space: LiveSpace,
  image: StoredImage | undefined,
  isGray: boolean,
): Promise<void> {
  if (latestRequest && latestRequest.image === image && latestRequest.isGray === isGray) return;
  latestRequest = { image, isGray };
  const id = ++latestId;
  const retainedId = useImageStore.getState().decomposition?.id;
  await trackPending(async () => {
    try {
      const file = image?.png ?? (await fetchPhotograph());
      const request = { id, retainedId, file, isGray };
      const result = await runQuery(space, "decomposition", "openImage", request);
      const decomposition = { ...result, fullSize: image?.fullSize ?? result.fullSize };
      if (id === latestId) useImageStore.setState({ image, decomposition });
    } catch (error) {
      if (id !== latestId) return;
      latestRequest = undefined;
      reportOpenError(image?.name, error);
    }
  });
}

/** Repeats the latest request, for a restarted worker that no longer has its result. */
export async function reopenImage(space: LiveSpace): Promise<void> {
  const request = latestRequest;
  latestRequest = undefined;
  if (request) await showImage(space, request.image, request.isGray);
}

/** Reduces `file` to its stored form and passes that to `onReduced`, or reports why it cannot. */
export function reduceImage(
  space: LiveSpace,
  file: File,
  onReduced: (image: StoredImage) => void,
): Promise<void> {
  return trackPending(() =>
    runQuery(space, "decomposition", "reduceFile", { file }).then(
      (reduced) => onReduced({ name: file.name, ...reduced }),
      (error: unknown) => reportOpenError(file.name, error),
    ),
  );
}

async function trackPending(task: () => Promise<void>): Promise<void> {
  useImageStore.setState({ errorMessage: undefined });
  addPending(1);
  await task().finally(() => addPending(-1));
}

function addPending(change: number): void {
  useImageStore.setState(({ pendingCount }) => ({ pendingCount: pendingCount + change }));
  usePendingQueries.setState((count) => count + change);
}

function reportOpenError(fileName: string | undefined, error: unknown): void {
  const subject = fileName === undefined ? "The photograph" : `“${fileName}”`;
  useImageStore.setState({ errorMessage: `${subject} was not opened. ${getErrorMessage(error)}` });
}

async function fetchPhotograph(): Promise<Blob> {
  const response = await fetch("examples/photograph.jpg");
  if (!response.ok) throw new Error(`The server returned HTTP ${response.status}.`);
  return response.blob();
}

const MAX_DEFAULT_K = 20;

interface ImageK {
  k: number;
  /** The image's rank, or 1 until it is decomposed. */
  maxK: number;
  defaultK: number;
  /** `undefined` restores the default. */
  setK: (k: number | undefined) => void;
}

/** The image's own k, shared by the view and the header. It is independent of the corpus's k. */
export function useImageK(): ImageK {
  const maxK = useImageStore(({ decomposition }) => decomposition?.figures.length ?? 1);
  const defaultK = Math.min(MAX_DEFAULT_K, Math.ceil(maxK / 4));
  const [requestedK = defaultK, setK] = useStateField(decompositionState.rank);
  return { k: Math.min(requestedK, maxK), maxK, defaultK, setK };
}

export function useIsImageMode(): boolean {
  const isDecompositionView = useStore(({ view }) => view === "decomposition");
  const [mode] = useStateField(decompositionState.mode);
  return isDecompositionView && mode === "image";
}
