import { yieldToEventLoop } from "../../engine/job.ts";
import { CorruptDataError, assertValid } from "./versions.ts";

/**
 * Named blobs: the entries of a project file or of a stored artifact. They are encoded and decoded
 * in slices, because strings are limited to 512 MB and the worker must stay responsive to queries.
 */
export type Parts = Record<string, Blob>;

const SLICE_BYTES = 1 << 23;
const NEWLINE = 10;

/** By the extension of a part's name. Every platform that runs the app is little-endian. */
const arrayTypes = { u8: Uint8Array, i32: Int32Array, f32: Float32Array, f64: Float64Array };

type ArrayOf<Name> = Name extends `${string}.${infer Type extends keyof typeof arrayTypes}`
  ? (typeof arrayTypes)[Type]["prototype"]
  : never;

export function encodeArray(array: ArrayBufferView): Promise<Blob> {
  const bytes = new Uint8Array(array.buffer as ArrayBuffer, array.byteOffset, array.byteLength);
  function* generateSlices(): Generator<Uint8Array> {
    for (let index = 0; index < bytes.length; index += SLICE_BYTES)
      yield bytes.subarray(index, index + SLICE_BYTES);
  }
  return createBlob(generateSlices());
}

export async function decodeArray<Name extends `${string}.${keyof typeof arrayTypes}`>(
  parts: Parts,
  name: Name,
  length: number,
): Promise<ArrayOf<Name>> {
  const Type = arrayTypes[name.split(".").at(-1) as keyof typeof arrayTypes];
  const part = getPart(parts, name);
  const byteLength = length * Type.BYTES_PER_ELEMENT;
  assertValid(part.size === byteLength, `${name} has ${part.size} bytes, not ${byteLength}`);
  return new Type(await part.arrayBuffer()) as ArrayOf<Name>;
}

export function encodeLines<Item>(
  items: readonly Item[],
  toJson: (item: Item) => unknown = (item) => item,
): Promise<Blob> {
  const encoder = new TextEncoder();
  function* generateSlices(): Generator<Uint8Array> {
    let text = "";
    for (const item of items) {
      text += `${JSON.stringify(toJson(item))}\n`;
      if (text.length < SLICE_BYTES / 4) continue;
      yield encoder.encode(text);
      text = "";
    }
    if (text) yield encoder.encode(text);
  }
  return createBlob(generateSlices());
}

/** Uses a stream, which Chromium spills to disk; `new Blob` would stay in memory. */
function createBlob(generateSlices: Iterator<Uint8Array>): Promise<Blob> {
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = generateSlices.next();
      if (next.done) return controller.close();
      controller.enqueue(next.value);
      await yieldToEventLoop();
    },
  });
  return new Response(stream).blob();
}

/** Parses JSON Lines. `maxLines` bounds the memory used by a file of many short lines. */
export async function decodeLines<Item>(
  parts: Parts,
  name: string,
  maxLines: number,
  fromJson: (json: unknown) => Item,
): Promise<Item[]> {
  const bytes = new Uint8Array(await getPart(parts, name).arrayBuffer());
  const decoder = new TextDecoder();
  const items: Item[] = [];
  for (let start = 0; start < bytes.length;) {
    if (start > 0) await yieldToEventLoop();
    const end = bytes.indexOf(NEWLINE, start + SLICE_BYTES) + 1 || bytes.length;
    const lines = decoder.decode(bytes.subarray(start, end)).trimEnd().split("\n");
    assertValid(items.length + lines.length <= maxLines, `${name} has over ${maxLines} lines`);
    for (const line of lines) items.push(fromJson(parseJson(line, name)));
    start = end;
  }
  return items;
}

export function encodeJson(value: unknown): Blob {
  return new Blob([JSON.stringify(value, undefined, 1)]);
}

export async function decodeJson(parts: Parts, name: string): Promise<unknown> {
  return parseJson(await getPart(parts, name).text(), name);
}

export function getPart(parts: Parts, name: string): Blob {
  assertValid(Object.hasOwn(parts, name), `${name} is missing`);
  return parts[name];
}

export function getTotalSize(parts: Parts): number {
  return Object.values(parts).reduce((sum, { size }) => sum + size, 0);
}

export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new CorruptDataError(`${name} is not JSON`);
  }
}
