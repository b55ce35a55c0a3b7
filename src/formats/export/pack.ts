import { Zip, ZipPassThrough } from "fflate";

type Bytes = Uint8Array<ArrayBuffer>;

/** A block ends at this many characters or chunks; either takes a few milliseconds to generate. */
const BLOCK_CHARACTERS = 1 << 16;
const BLOCK_CHUNKS = 256;

/** Encodes one file directly, or several as a zip, in blocks of bytes. */
export function packFiles(files: Record<string, Iterable<string>>): {
  extension: string;
  blocks: Generator<Bytes>;
} {
  const [[name, chunks], secondFile] = Object.entries(files);
  return secondFile
    ? { extension: ".zip", blocks: zipBlocks(files) }
    : { extension: name.slice(name.lastIndexOf(".")), blocks: encodeBlocks(chunks) };
}

function* encodeBlocks(chunks: Iterable<string>): Generator<Bytes> {
  const encoder = new TextEncoder();
  let block = "";
  let count = 0;
  for (const chunk of chunks) {
    block += chunk;
    if (block.length < BLOCK_CHARACTERS && ++count < BLOCK_CHUNKS) continue;
    yield encoder.encode(block);
    [block, count] = ["", 0];
  }
  yield encoder.encode(block);
}

/** Entries are stored without compression. */
function* zipBlocks(files: Record<string, Iterable<string>>): Generator<Bytes> {
  const written: Bytes[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    written.push(bytes as Bytes);
  });
  for (const [name, chunks] of Object.entries(files)) {
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    for (const block of encodeBlocks(chunks)) {
      entry.push(block);
      yield* written.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* written;
}
