import { InputError } from "../../engine/input-error.ts";
import type { Space } from "../../engine/space/space.ts";
import type { FileOptions } from "../../formats/read-options.ts";
import type { Diagnostic } from "../../formats/parse-context.ts";

export interface DataFile {
  /** Undefined if the file cannot be read. `notes` then gives the reason. */
  text?: string;
  notes: Pick<Diagnostic, "message" | "remedies">[];
}

/** Converts a view's input file to the text for its text area. */
export async function openDataFile(
  _: Space,
  { file, prose, options }: { file: File; prose: boolean; options: FileOptions },
): Promise<DataFile> {
  const { checkFileSize, openFile } = await import("../../formats/rows/open-file.ts");
  try {
    checkFileSize(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return await openFile({ name: file.name, bytes }, { ...options, prose });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { notes: [{ message: error.message, remedies: error.remedies }] };
  }
}
