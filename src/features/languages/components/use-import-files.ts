import { useMemo, useState } from "react";
import type { SourceFile } from "../../../runtime/build-config.ts";
import { createRandomId } from "../../../runtime/random-id.ts";
import { useStateField } from "../../../state/use-state-field.ts";
import { languagesState } from "../definition.ts";

export interface ImportFile extends SourceFile {
  /** Identifies `content` in query keys, because a Blob does not serialize to JSON. */
  key: string;
}

export interface ImportFiles {
  files: ImportFile[];
  /** The names of the files that are held in memory only, and so do not survive a reload. */
  unsavedNames: string[];
  /** Adds files, replacing those of the same names. */
  add: (files: File[]) => Promise<void>;
  remove: (name: string) => void;
  /** Replaces all files with the corpus's own, which are saved with the corpus already. */
  setCorpusFiles: (files: SourceFile[]) => void;
}

/** Inputs are written on every change, so a larger file is not stored among them. */
const MAX_SAVED_BYTES = 1_000_000;

/** The files of the "Use your own languages" dialog. */
export function useImportFiles(): ImportFiles {
  const [saved, setSaved] = useStateField(languagesState.files);
  const [inMemory, setInMemory] = useState<ImportFile[]>([]);
  const decoded = useMemo(
    () =>
      (saved ?? []).map(({ name, key, base64 }) => {
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        return { name, key, content: new Blob([bytes]) };
      }),
    [saved],
  );
  const omitNames = <Entry extends { name: string }>(entries: Entry[], names: string[]): Entry[] =>
    entries.filter(({ name }) => !names.includes(name));
  const addKey = ({ name, content }: SourceFile): ImportFile => ({
    name,
    content,
    key: createRandomId(),
  });
  return {
    files: [...decoded, ...inMemory],
    unsavedNames: inMemory.map(({ name }) => name),
    async add(files) {
      const names = files.map(({ name }) => name);
      // A batch is either all saved or all in memory, which preserves the order of its languages.
      const isSaved = files.every(({ size }) => size <= MAX_SAVED_BYTES);
      const encoded = isSaved ? await Promise.all(files.map(encodeFile)) : [];
      const large = isSaved ? [] : files.map((content) => addKey({ name: content.name, content }));
      setSaved([...omitNames(saved ?? [], names), ...encoded]);
      setInMemory([...omitNames(inMemory, names), ...large]);
    },
    remove(name) {
      setSaved(saved && omitNames(saved, [name]));
      setInMemory(omitNames(inMemory, [name]));
    },
    setCorpusFiles(files) {
      setSaved(undefined);
      setInMemory(files.map(addKey));
    },
  };
}

async function encodeFile(file: File): Promise<Record<"name" | "key" | "base64", string>> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return { name: file.name, key: createRandomId(), base64: btoa(binary) };
}
