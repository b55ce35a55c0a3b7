import { InputError } from "../../engine/input-error.ts";
import { buildSpace } from "../../engine/space/build-space.ts";
import { Space } from "../../engine/space/space.ts";
import { hasUntruncatedWords } from "../../engine/text/tokenize.ts";
import { applyEdits, noEdits } from "./edits.ts";
import { packProject, unpackProject } from "./project-file.ts";
import { ANONYMOUS_TITLE, listMetadataFields, type Disclosure } from "./without-texts.ts";

/**
 * Serializes a space as a project file, which the app can also open.
 * @param space The space to save.
 * @param options `withTexts` defaults to true. If it is false, the file holds each document's term
 * counts, and only the ids and metadata selected by `withIds` and `metadataFields`. `title`
 * defaults to "Corpus".
 * @returns The bytes of a `.lsa` file.
 * @throws InputError If `metadataFields` names an unknown field, if ids or metadata are restricted
 * without `withTexts: false`, or if the file would exceed a size limit.
 */
export async function writeProject(
  space: Space,
  { withTexts = true, ...disclosure }: Disclosure & { withTexts?: boolean } = {},
): Promise<Uint8Array> {
  validateDisclosure(space, withTexts, disclosure);
  const { title = ANONYMOUS_TITLE } = disclosure;
  const source = { kind: "files" as const, filesId: "", options: {} };
  const buildConfig = { source, edits: noEdits, settings: space.settings };
  const project = { title, recipe: buildConfig, selection: [], options: {}, inputs: {} };
  const corpus = { documents: space.model.documents };
  const projectFile = { work: project, view: "", corpus, stages: space.model };
  const file = await packProject(projectFile, withTexts, disclosure);
  return new Uint8Array(await file.arrayBuffer());
}

function validateDisclosure(
  space: Space,
  withTexts: boolean,
  { metadataFields, withIds }: Disclosure,
): void {
  if (withTexts && (metadataFields !== undefined || withIds === false)) {
    throw new InputError(
      "`metadataFields` and `withIds` require `withTexts: false`; a file with texts includes all ids and metadata.",
    );
  }
  if (metadataFields === undefined) return;
  if (!Array.isArray(metadataFields)) {
    throw new InputError(`\`metadataFields\` must be an array; received ${typeof metadataFields}.`);
  }
  const availableFields = listMetadataFields(space.documents);
  const unknownField = metadataFields.find((field) => !availableFields.includes(field));
  if (unknownField !== undefined) {
    throw new InputError(`\`metadataFields\` names "${unknownField}", which no document has.`);
  }
}

/**
 * Restores the space in a project file. It is decomposed again only if its vocabulary holds a word
 * longer than `MAX_WORD_LENGTH`, which format version 1 allowed.
 * @param bytes The contents of a `.lsa` file.
 * @returns The project's title and its space, with the saved settings and edits.
 * @throws InputError If the file is corrupt, too large or has a newer format version.
 */
export async function readProject(bytes: Uint8Array): Promise<{ title: string; space: Space }> {
  const file = new Blob([bytes as Uint8Array<ArrayBuffer>]);
  const { work: project, corpus, stages } = await unpackProject(file);
  const { edits, settings } = project.recipe;
  const documents = applyEdits(corpus.documents, edits);
  const space = hasUntruncatedWords(stages.tokens)
    ? await buildSpace(documents, settings)
    : await Space.open({ documents, settings, ...stages });
  return { title: project.title, space };
}
