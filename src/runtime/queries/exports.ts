import type { Space } from "../../engine/space/space.ts";
import { exportFiles, type ExportRequest } from "../../formats/export/export-files.ts";
import { fitsGrid } from "../../formats/export/matrix.ts";
import { methodsParagraph } from "../../formats/export/methods.ts";
import { packFiles } from "../../formats/export/pack.ts";

const UPDATE_INTERVAL_MS = 40;

export function getExportInfo(space: Space): { methods: string; isGrid: boolean } {
  return {
    methods: methodsParagraph(space),
    isGrid: fitsGrid(space.terms.length, space.documents.length),
  };
}

/** Streams the number of bytes written. The last update also has the `file`. */
export async function* writeExport(
  space: Space,
  request: ExportRequest,
): AsyncGenerator<{ byteCount: number; file?: Blob; extension?: string }> {
  const { blocks, extension } = packFiles(exportFiles(space, request));
  const parts: Blob[] = [];
  let byteCount = 0;
  for (let next = blocks.next(); !next.done;) {
    const batch: BlobPart[] = [];
    const deadline = performance.now() + UPDATE_INTERVAL_MS;
    for (; !next.done && performance.now() < deadline; next = blocks.next()) batch.push(next.value);
    parts.push(new Blob(batch));
    byteCount += parts.at(-1)!.size;
    if (!next.done) yield { byteCount };
  }
  yield { byteCount, file: new Blob(parts), extension };
}
