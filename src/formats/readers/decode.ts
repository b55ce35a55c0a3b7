import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { InputError, type Remedy } from "../../engine/input-error.ts";
import { type Encoding, encodingNames, encodings, type FileOptions } from "../read-options.ts";
import { truncateText } from "../parse-context.ts";

const PREVIEW_BYTES = 160;
/** NUL is valid in every encoding, but recurs only in binary files and misdecoded UTF-16. */
// oxlint-disable-next-line no-control-regex
const MANY_NULS = /(?:\0[^\0]){3}/;

/** Decodes `bytes` and normalizes line breaks to "\n". Throws an `InputError` on invalid bytes. */
export function decodeText(
  bytes: Uint8Array,
  requested: Encoding = "utf-8",
): { text: string; encoding: Encoding } {
  const bomEncoding = getBOMEncoding(bytes);
  const encoding = bomEncoding ?? requested;
  const text = decodeStrictly(bytes, encoding);
  if (text !== undefined)
    return { text: text.replace(/\r+\n|\r/g, "\n").replaceAll("\0", " "), encoding };
  const name = encodingNames[encoding];
  if (bomEncoding) throw new InputError(`It is marked as ${name}, but holds bytes that are not.`);
  const remedies = suggestEncodings(bytes, encoding);
  throw new InputError(
    remedies.length > 0
      ? `Its bytes are not ${name} text. Choose the encoding that it was saved in.`
      : `Its bytes are not ${name} text, and it may not be a text file at all.`,
    remedies,
  );
}

function decodeStrictly(bytes: Uint8Array, encoding: Encoding, stream = false): string | undefined {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream });
    return MANY_NULS.test(text.slice(0, 1000)) ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Previews each encoding around the first non-ASCII byte, and omits those that fail there. */
function suggestEncodings(bytes: Uint8Array, failedEncoding: Encoding): Remedy<FileOptions>[] {
  const hasNul = bytes.subarray(0, PREVIEW_BYTES).filter((byte) => byte === 0).length > 2;
  const firstNonAsciiIndex = hasNul ? 0 : bytes.findIndex((byte) => byte > 0x7f);
  const start = Math.max(0, firstNonAsciiIndex - PREVIEW_BYTES / 8);
  return encodings
    .filter((encoding) => encoding !== failedEncoding && encoding.startsWith("utf-16") === hasNul)
    .flatMap((encoding) => {
      const text = decodeStrictly(bytes.subarray(start, start + PREVIEW_BYTES), encoding, true);
      if (!text || /(?!\s)\p{Cc}/u.test(text)) return [];
      const preview = (start > 0 ? "…" : "") + truncateText(text, 80);
      return { label: `Read as ${encodingNames[encoding]}`, change: { encoding }, preview };
    });
}
