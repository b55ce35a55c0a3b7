import { useEffect, useRef, useState, type ReactNode } from "react";
import type { ExportRequest } from "../formats/export/export-files.ts";
import { formatMegabytes } from "../formats/limits.ts";
import { getErrorMessage } from "../state/notifications.ts";
import { useWorkspace } from "../state/store.ts";
import { useSpace } from "../state/use-space.ts";
import { runQuery } from "../runtime/client.ts";
import { downloadFile, toFileStem } from "./download.ts";

interface Exporter {
  /** Downloads an export of the current space. The file name is the corpus's title plus `name`. */
  save: (request: ExportRequest, name: string) => void;
  isWriting: boolean;
  /** The progress of a long export, or its error. */
  status: ReactNode;
}

/** Unmounting the component cancels a running export. */
export function useExport(): Exporter {
  const space = useSpace();
  const title = useWorkspace((workspace) => workspace.title);
  const [bytes, setBytes] = useState<number>();
  const [errorMessage, setErrorMessage] = useState<string>();
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);

  function cancelExport(): void {
    controller.current?.abort();
    setBytes(undefined);
  }

  function saveExport(request: ExportRequest, name: string): void {
    controller.current?.abort();
    const { signal } = (controller.current = new AbortController());
    setErrorMessage(undefined);
    setBytes(0);
    runQuery(space, "exports", "writeExport", request, {
      signal,
      onUpdate({ byteCount, file, extension }) {
        if (signal.aborted) return;
        setBytes(file ? undefined : byteCount);
        if (file) downloadFile(toFileStem(`${title} ${name}`) + extension, file);
      },
    }).catch((error: unknown) => {
      if (signal.aborted) return;
      cancelExport();
      setErrorMessage(getErrorMessage(error));
    });
  }

  const status = errorMessage ? (
    <span role="alert">It could not be saved. {errorMessage}</span>
  ) : (
    !!bytes && (
      <span className="row muted number">
        Writing… {formatMegabytes(bytes)}
        <button className="button small" onClick={cancelExport}>
          Cancel
        </button>
      </span>
    )
  );
  return { save: saveExport, isWriting: bytes !== undefined, status };
}
