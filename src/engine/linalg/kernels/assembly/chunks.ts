// Interns the chunks of UTF-8 text: the runs of ASCII letters, digits, apostrophes and characters
// from U+007F up. engine/text/chunk-table.ts owns the memory.

/**
 * A hash table slot is a 12-byte key and a 4-byte chunk id. A short chunk is its own key. A long
 * chunk's key is the byte 1, which no chunk contains, 7 bytes of hash, and its dictionary offset.
 */
const SLOT_BYTES: usize = 16;
const KEY_BYTES: usize = 12;
/** 2⁶⁴ over the golden ratio. */
const HASH_MULTIPLIER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
const SPACE: u8 = 32;

/** Returns a mask of the next 16 bytes, with a bit set for each that belongs to a chunk. */
function getChunkMask(address: usize): u64 {
  const bytes = v128.load(address);
  const lowerCase = v128.or(bytes, i8x16.splat(32));
  const isLetter = i8x16.lt_u(i8x16.sub(lowerCase, i8x16.splat(97)), i8x16.splat(26));
  const isDigit = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(48)), i8x16.splat(10));
  const isApostrophe = i8x16.eq(bytes, i8x16.splat(39));
  const isHigh = i8x16.ge_u(bytes, i8x16.splat(127));
  return <u64>i8x16.bitmask(v128.or(v128.or(isLetter, isDigit), v128.or(isApostrophe, isHigh)));
}

/**
 * Writes the start and end address of each chunk, and returns the end of that list. A separate pass
 * lets the processor overlap the hash table lookups.
 */
function findEdges(edges: usize, text: usize, bytes: usize): usize {
  let carry: u64 = 0;
  for (let address = text; address <= text + bytes; address += 64) {
    const bits =
      getChunkMask(address) |
      (getChunkMask(address + 16) << 16) |
      (getChunkMask(address + 32) << 32) |
      (getChunkMask(address + 48) << 48);
    for (let changes = bits ^ ((bits << 1) | carry); changes !== 0; changes &= changes - 1) {
      store<usize>(edges, address + <usize>ctz(changes));
      edges += 4;
    }
    carry = bits >> 63;
  }
  return edges;
}

/** Loads up to eight bytes, zero-padded beyond `length`. */
function loadBytes(address: usize, length: usize): u64 {
  return load<u64>(address) & (u64.MAX_VALUE >> (64 - 8 * <u64>min(length, 8)));
}

function mixHash(hash: u64, value: u64): u64 {
  return (rotl<u64>(hash, 29) ^ value) * HASH_MULTIPLIER;
}

function isSameChunk(entry: usize, chunk: usize, length: usize): bool {
  for (let offset: usize = 0; offset < length; offset += 8) {
    if (loadBytes(entry + offset, length - offset) !== loadBytes(chunk + offset, length - offset))
      return false;
  }
  return load<u8>(entry + length) === SPACE;
}

/**
 * Writes the id of each chunk of `text` to `target`, and returns the chunk count. A new chunk gets
 * the next id, and is appended to `dictionary` with a trailing space. `sizes` holds the
 * dictionary's chunk and byte counts. `edges` is scratch for two int32 per chunk. 64 zero bytes
 * must follow the text.
 */
export function numberChunks(
  target: usize,
  text: usize,
  bytes: usize,
  edges: usize,
  slots: usize,
  slotCount: usize,
  dictionary: usize,
  sizes: usize,
): usize {
  let next = target;
  for (let edge = edges, last = findEdges(edges, text, bytes); edge < last; edge += 8) {
    const chunk = load<usize>(edge);
    const length = load<usize>(edge, 4) - chunk;

    const isShort = length <= KEY_BYTES;
    const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const key = v128.and(v128.load(chunk), i8x16.lt_u(lanes, i8x16.splat(<i8>min(length, 16))));
    let head = <u64>i64x2.extract_lane(key, 0);
    const tail = <u32>i32x4.extract_lane(key, 2);
    let hash = mixHash(mixHash(0, head), tail);
    if (!isShort) {
      for (let x = KEY_BYTES; x < length; x += 8)
        hash = mixHash(hash, loadBytes(chunk + x, length - x));
      head = (hash & ~(<u64>0xff)) | 1;
    }

    let index = <usize>(((hash >> 32) * <u64>slotCount) >> 32);
    let slot = slots + index * SLOT_BYTES;
    while (load<u64>(slot) !== 0) {
      const storedTail = load<u32>(slot, 8);
      if (
        load<u64>(slot) === head &&
        (isShort ? storedTail === tail : isSameChunk(dictionary + storedTail, chunk, length))
      )
        break;
      index = (index + 1) & (slotCount - 1);
      slot = slots + index * SLOT_BYTES;
    }
    if (load<u64>(slot) === 0) {
      const count = load<u32>(sizes);
      const end = load<usize>(sizes, 4);
      store<u64>(slot, head);
      store<u32>(slot, isShort ? tail : <u32>end, 8);
      store<u32>(slot, count, 12);
      for (let x: usize = 0; x < length; x += 8)
        store<u64>(dictionary + end + x, loadBytes(chunk + x, length - x));
      store<u8>(dictionary + end + length, SPACE);
      store<u32>(sizes, count + 1);
      store<usize>(sizes, end + length + 1, 4);
    }
    store<u32>(next, load<u32>(slot, 12));
    next += 4;
  }
  return (next - target) / 4;
}
