import { InputError } from "../../engine/input-error.ts";
import { getExtension, getFormat, isSystemFile } from "../file-types.ts";
import { checkSizes } from "../limits.ts";
import type { ReadableFormat } from "../readers/load-reader.ts";
import type { Diagnostic } from "../parse-context.ts";
import { makeUniqueNames } from "../utilities.ts";

/** A file to read. The extension of `name` determines its format. */
export interface InputFile {
  /** The file name, optionally with a directory path. */
  name: string;
  bytes: Uint8Array;
}

export interface ListedFile {
  /** Unique. A file in a zip has the zip's name as its top-level directory. */
  name: string;
  /** The name before deduplication. */
  path: string;
  size: number;
  /** Undefined if the file is skipped; `diagnostics` then gives the reason. */
  format?: ReadableFormat;
  diagnostics: Diagnostic[];
  load: () => Uint8Array;
}

const SAVE_AS: Record<string, string> = {
  ".doc": ".docx",
  ".odt": ".docx",
  ".rtf": ".docx",
  ".pages": ".docx",
  ".xls": ".xlsx",
  ".ods": ".xlsx",
  ".numbers": ".xlsx",
};

/** Lists the files, including zip entries, and checks size limits before decompressing. */
export async function listFiles(inputs: InputFile[]): Promise<ListedFile[]> {
  const groups: ListedFile[][] = [];
  for (const { name, bytes } of inputs) {
    const isZip = getFormat(name) === "zip" && !isSystemFile(name);
    groups.push(
      isZip ? await listZipFiles(name, bytes) : [describeFile(name, bytes.length, () => bytes)],
    );
  }
  const files = groups.flat();
  checkSizes(files.filter(({ format }) => format));
  return makeUniqueNames(files.map(({ name }) => name)).map((name, index) => {
    const file = files[index];
    if (name === file.name) return file;
    const message = `Another file is also named “${file.name}”. Both are kept.`;
    return { ...file, name, diagnostics: [...file.diagnostics, { kind: "renamed", message }] };
  });
}

async function listZipFiles(zipName: string, zip: Uint8Array): Promise<ListedFile[]> {
  const { listZip, createZipReader } = await import("../readers/zip.ts");
  const createUnreadableFile = (diagnostic: Diagnostic): ListedFile[] => [
    { ...describeFile(zipName, 0, () => zip), diagnostics: [diagnostic] },
  ];
  try {
    const entries = listZip(zip)
      .filter(({ name }) => !/[/\\]$/.test(name))
      .sort((a, b) => naturalOrder.compare(a.name, b.name));
    if (entries.length === 0)
      return createUnreadableFile({ kind: "empty", message: "It holds no files." });
    const readableEntries = entries.filter(({ name }) => !getSkipReason(name));
    const readEntry = createZipReader(zip, readableEntries);
    return entries.map((entry) =>
      describeFile(`${zipName}/${entry.name}`, entry.size, () => {
        const bytes = readEntry(entry);
        if (!bytes)
          throw new InputError(
            "It cannot be unpacked. The zip may be damaged, or locked with a password.",
          );
        return bytes;
      }),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return createUnreadableFile({ kind: "broken", message: error.message });
  }
}

/** Puts "chapter 2" before "chapter 10". */
const naturalOrder = new Intl.Collator("en", { numeric: true });

function describeFile(inputName: string, size: number, load: () => Uint8Array): ListedFile {
  const name = inputName
    .replaceAll("\\", "/")
    .replace(/^\.?\//, "")
    .normalize();
  const file = { name, path: name, size, load };
  const message = getSkipReason(name);
  if (message) return { ...file, diagnostics: [{ kind: "skipped", message }] };
  return { ...file, format: getFormat(name) as ReadableFormat, diagnostics: [] };
}

function getSkipReason(name: string): string | undefined {
  if (isSystemFile(name)) return "It is a hidden or temporary file.";
  const format = getFormat(name);
  if (format === "zip") return "It is a zip inside a zip. Unpack the outer one first.";
  if (format) return undefined;
  const extension = getExtension(name);
  const hint = SAVE_AS[extension]
    ? `Save it as ${SAVE_AS[extension]}.`
    : "Use text, Markdown, HTML, CSV, JSON, Excel, Word or PDF.";
  return `Files of type ${extension} are not read. ${hint}`;
}
