import * as v from "valibot";
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import type { CorpusDocument } from "../../engine/text/document.ts";
import { checkIds, parseDocument, toStoredDocument } from "./documents.ts";
import { parseJson } from "./parts.ts";
import {
  CorruptDataError,
  assertValid,
  withCorruptionMessage,
  FORMAT_VERSION,
  parseStored,
  readVersion,
} from "./versions.ts";
import { parseProject, type Project } from "./project.ts";

/** In characters, for the whole URL. Mail and chat programs truncate longer ones. */
export const MAX_LINK_LENGTH = 8000;

/** `documents` is omitted for a bundled example, which is referenced by id. */
export interface LinkContent {
  work: Project;
  documents?: CorpusDocument[];
}

const contentSchema = v.object({ work: v.unknown(), documents: v.optional(v.array(v.unknown())) });

/** Returns "1.eJy…": the format version, then JSON in zlib, whose checksum detects corruption. */
export async function encodeLink({ work: project, documents }: LinkContent): Promise<string> {
  const json = JSON.stringify({ work: project, documents: documents?.map(toStoredDocument) });
  const compressed = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  return `${FORMAT_VERSION}.${toBase64url(bytes)}`;
}

/** Throws an `InputError` if `code` is corrupt or has a newer format version. */
export function decodeLink(code: string): Promise<LinkContent> {
  return withCorruptionMessage(async () => {
    const [, digits, data = ""] = /^(\d+)\.([\w-]*)/.exec(code) ?? [];
    const version = readVersion({ version: Number(digits) });
    // Deflate compresses at most 1,032 to 1, so this also bounds the decompressed size.
    assertValid(data.length <= MAX_LINK_LENGTH, `it has over ${MAX_LINK_LENGTH} characters`);
    const json = parseJson(await decompress(data), "it");
    const content = parseStored(contentSchema, json, "its content");
    const project = parseProject(content.work, version);
    if (project.recipe.source.kind === "example") return { work: project };
    assertValid(content.documents !== undefined, "its documents are missing");
    const documents = content.documents.map((document) => parseDocument(document, version));
    checkIds(documents);
    return { work: project, documents };
  });
}

async function decompress(data: string): Promise<string> {
  try {
    const compressed = new Blob([fromBase64url(data)]).stream();
    return await new Response(compressed.pipeThrough(new DecompressionStream("deflate"))).text();
  } catch {
    throw new CorruptDataError("it was truncated or altered. Ask for the link again");
  }
}
