import * as v from "valibot";
import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { InputError } from "../../engine/input-error.ts";
import { limits, checkBytes } from "../limits.ts";
import { listZip, createZipReader, type ZipEntry } from "../readers/zip.ts";
import { decodeJson, encodeArray, encodeJson, type Parts } from "./parts.ts";
import { CorruptDataError, assertValid, parseStored, readVersion } from "./versions.ts";

/** Its `version` is read first, because it determines how to parse the other entries. */
export const HEADER_ENTRY = "project.json";
/** The CRC-32 of every other entry. The zip has them too, but fflate does not compare them. */
const CHECKSUMS_ENTRY = "checksums.json";

/** The largest `ArrayBuffer` that browsers allocate. */
const MAX_FILE_BYTES = 2_000_000_000;
const MAX_UNPACKED_BYTES = 4_000_000_000;
const MAX_JSON_BYTES = 100_000_000;
const SLICE_BYTES = 1 << 20;

export async function zipParts(parts: Parts): Promise<Blob> {
  checkUnpackedSizes(Object.entries(parts).map(([name, { size }]) => ({ name, size })));
  const chunks: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(new Blob([chunk]));
  });
  async function addEntry(name: string, content: Blob): Promise<number> {
    // U is incompressible, so it is stored without deflating.
    const entry = name.endsWith(".f32")
      ? new ZipPassThrough(name)
      : new ZipDeflate(name, { level: 1 });
    zip.add(entry);
    for (let start = 0; start < content.size; start += SLICE_BYTES) {
      entry.push(new Uint8Array(await content.slice(start, start + SLICE_BYTES).arrayBuffer()));
    }
    entry.push(new Uint8Array(), true);
    return entry.crc >>> 0;
  }
  const checksums: Record<string, number> = {};
  for (const [name, content] of Object.entries(parts))
    checksums[name] = await addEntry(name, content);
  await addEntry(CHECKSUMS_ENTRY, encodeJson(checksums));
  zip.end();
  const file = new Blob(chunks, { type: "application/zip" });
  checkBytes("The project comes", file.size, MAX_FILE_BYTES);
  return file;
}

export async function unzipParts(file: Blob): Promise<{ parts: Parts; version: number }> {
  checkBytes("The project comes", file.size, MAX_FILE_BYTES);
  const zip = new Uint8Array(await file.arrayBuffer());
  const entries = new Map(listEntries(zip).map((entry) => [entry.name, entry]));
  const unpackEntry = (name: string): Uint8Array<ArrayBuffer> => {
    const entry = entries.get(name);
    assertValid(entry !== undefined, `${name} is missing`);
    checkUnpackedSizes([entry]);
    const bytes = createZipReader(zip, [entry])(entry);
    assertValid(bytes !== undefined, `${name} cannot be unpacked`);
    return bytes as Uint8Array<ArrayBuffer>;
  };
  const readJson = (name: string): Promise<unknown> =>
    decodeJson({ [name]: new Blob([unpackEntry(name)]) }, name);

  if (!entries.has(HEADER_ENTRY)) throw new InputError("It is not a project file of LSA Explorer.");
  const version = readVersion(await readJson(HEADER_ENTRY));
  checkUnpackedSizes([...entries.values()]);
  const checksumsSchema = v.objectWithRest({ [HEADER_ENTRY]: v.number() }, v.number());
  const checksums = parseStored(checksumsSchema, await readJson(CHECKSUMS_ENTRY), CHECKSUMS_ENTRY);
  assertValid(
    Object.keys(checksums).length === entries.size - 1,
    `${CHECKSUMS_ENTRY} does not list the archive’s ${entries.size - 1} other entries`,
  );
  const parts: Parts = {};
  for (const [name, checksum] of Object.entries(checksums)) {
    const bytes = unpackEntry(name);
    assertValid(computeCrc32(bytes) === checksum, `${name} does not match its checksum`);
    parts[name] = await encodeArray(bytes);
  }
  return { parts, version };
}

function listEntries(zip: Uint8Array): ZipEntry[] {
  try {
    // A project that was unzipped and zipped again can contain directory entries.
    return listZip(zip).filter(({ name }) => !name.endsWith("/"));
  } catch {
    throw new CorruptDataError("it is truncated, or is not a zip archive");
  }
}

/** Also applied when writing, so that every saved file can be opened. */
function checkUnpackedSizes(entries: { name: string; size: number }[]): void {
  for (const { name, size } of entries) {
    const isArray = /\.[fiu]\d+$/.test(name);
    const textLimit = name.endsWith(".json") ? MAX_JSON_BYTES : limits.fileBytes;
    checkBytes(`Unpacked, ${name} comes`, size, isArray ? MAX_FILE_BYTES : textLimit);
  }
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  checkBytes("Unpacked, the project comes", total, MAX_UNPACKED_BYTES);
}

/** fflate offers its CRC only as part of a zip entry. */
function computeCrc32(bytes: Uint8Array): number {
  const entry = new ZipPassThrough("");
  entry.ondata = () => undefined;
  entry.push(bytes, true);
  return entry.crc >>> 0;
}
