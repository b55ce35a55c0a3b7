import { unzipSync } from "fflate";
import { InputError } from "../../engine/input-error.ts";
import { CORRUPT_FILE_MESSAGE } from "../parse-context.ts";
import { formatMegabytes } from "../limits.ts";

export interface ZipEntry {
  name: string;
  /** Uncompressed bytes. fflate never writes more than this, whatever the data contains. */
  size: number;
  index: number;
}

const BATCH_BYTES = 16_000_000;

/** macOS writes UTF-8 names without setting the UTF-8 flag. */
const filenameDecoder = (name: Uint8Array): string => new TextDecoder().decode(name);

/** Reads only the central directory, without decompressing. */
export function listZip(zip: Uint8Array): ZipEntry[] {
  const entries: ZipEntry[] = [];
  try {
    unzipSync(zip, {
      filenameDecoder,
      filter: ({ name, originalSize }) => {
        entries.push({ name, size: originalSize, index: entries.length });
        return false;
      },
    });
  } catch {
    throw new InputError(`${CORRUPT_FILE_MESSAGE}.`);
  }
  return entries;
}

/**
 * Returns a function that decompresses an entry, or returns undefined if it is corrupt or
 * encrypted. Entries are decompressed in batches of `BATCH_BYTES`, because each fflate call scans
 * the whole directory.
 */
export function createZipReader(
  zip: Uint8Array,
  requested: ZipEntry[],
): (entry: ZipEntry) => Uint8Array | undefined {
  let unpacked = new Map<ZipEntry, Uint8Array | undefined>();
  return (entry) => {
    if (!unpacked.has(entry))
      unpacked = new Map(unpackBatch(zip, takeBatch(requested, requested.indexOf(entry))));
    return unpacked.get(entry);
  };
}

function takeBatch(entries: ZipEntry[], start: number): ZipEntry[] {
  // The library returns entries by name, so a repeated name must wait for the next batch.
  const batch = new Map<string, ZipEntry>();
  let bytes = 0;
  for (const entry of entries.slice(start)) {
    if (bytes > BATCH_BYTES || batch.has(entry.name)) break;
    batch.set(entry.name, entry);
    bytes += entry.size;
  }
  return [...batch.values()];
}

function unpackBatch(zip: Uint8Array, batch: ZipEntry[]): [ZipEntry, Uint8Array | undefined][] {
  const indices = new Set(batch.map(({ index }) => index));
  let index = 0;
  try {
    const files = unzipSync(zip, { filenameDecoder, filter: () => indices.has(index++) });
    return batch.map((entry) => [entry, files[entry.name]]);
  } catch {
    if (batch.length === 1) return [[batch[0], undefined]];
    const half = batch.length >> 1;
    return [...unpackBatch(zip, batch.slice(0, half)), ...unpackBatch(zip, batch.slice(half))];
  }
}

/** The OLE signature of both password-protected and pre-2007 Office files. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

/** Word and Excel files are zips of XML, which their parsers unpack without a limit. */
export function checkOfficeFile(bytes: Uint8Array, limit: number): void {
  if (COMPOUND_FILE.every((byte, index) => bytes[index] === byte)) {
    throw new InputError(
      "It is locked with a password, or is in an older format. Save an unlocked copy as .docx or .xlsx.",
    );
  }
  const size = listZip(bytes)
    .filter(({ name }) => /\.(?:xml|rels)$/.test(name))
    .reduce((sum, entry) => sum + entry.size, 0);
  if (size > limit) {
    throw new InputError(
      `It unpacks to ${formatMegabytes(size)}, and the limit for one such file is ${formatMegabytes(limit)}. Save it as plain text or CSV.`,
    );
  }
}
