import * as v from "valibot";
import { isReadable } from "../file-types.ts";
import { limits } from "../limits.ts";
import { decodeLines, encodeLines, getPart, type Parts } from "./parts.ts";
import { assertValid, parseStored } from "./versions.ts";

export interface SourceFile {
  name: string;
  content: Blob;
}

const entrySchema = v.object({
  name: v.string(),
  size: v.pipe(v.number(), v.integer(), v.minValue(0)),
});

/** Empties files of unsupported formats, such as photos, since only their names are reported. */
export function clearUnreadableFiles(files: SourceFile[]): SourceFile[] {
  return files.map((file) => (isReadable(file.name) ? file : { ...file, content: new Blob() }));
}

/** Concatenates the files into one part, since thousands of small blobs are slow to store. */
export async function encodeFiles(files: SourceFile[]): Promise<Parts> {
  const retained = clearUnreadableFiles(files);
  const joined = new Blob(retained.map(({ content }) => content));
  const entries = retained.map(({ name, content }) => ({ name, size: content.size }));
  return {
    "files.jsonl": await encodeLines(entries),
    // Copy the bytes: a `File` references the disk and becomes unreadable if that file changes.
    "files.bin": await new Response(joined.stream()).blob(),
  };
}

export async function decodeFiles(parts: Parts): Promise<SourceFile[]> {
  const joined = getPart(parts, "files.bin");
  let end = 0;
  const files = await decodeLines(parts, "files.jsonl", 2 * limits.documents, (line) => {
    const { name, size } = parseStored(entrySchema, line, "files.jsonl");
    return { name, content: joined.slice(end, (end += size)) };
  });
  assertValid(end === joined.size, `files.bin has ${joined.size} bytes, not ${end}`);
  return files;
}
