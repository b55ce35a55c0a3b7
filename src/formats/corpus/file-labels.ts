import { getExtension } from "../file-types.ts";

export interface FileLabel {
  /** The name without its extension. Includes the directory only if that makes it unique. */
  shortName: string;
  /** Relative to the common parent of all files. Empty if the path has no directory. */
  directory: string;
  /** Whether `shortName` needed a directory or an extension to be unique. */
  isQualified: boolean;
}

export function getFileLabels(paths: string[]): FileLabel[] {
  const getDirectoryNames = (path: string): string[] => path.split("/").slice(0, -1);
  const directories = paths.map((path) => getDirectoryNames(path.replace(/\.zip\//i, "/")));
  let commonDepth = 0;
  const sharesNextDirectory = (parts: string[]): boolean =>
    parts.length > commonDepth + 1 && parts[commonDepth] === directories[0][commonDepth];
  while (directories.every(sharesNextDirectory)) commonDepth++;
  const files = paths.map((path, index) => {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const stem = name.slice(0, name.length - getExtension(name).length);
    const directory = directories[index].slice(commonDepth).join("/");
    const prefix = directory && `${directory}/`;
    return { directory, candidates: [stem, prefix + stem, prefix + name] };
  });
  const groups = [0, 1, 2].map((level) => Map.groupBy(files, (file) => file.candidates[level]));
  const isUnique = (name: string, level: number): boolean => groups[level].get(name)!.length === 1;
  return files.map(({ directory, candidates }) => ({
    directory,
    isQualified: !isUnique(candidates[0], 0) && isUnique(candidates[2], 2),
    shortName: candidates.find(isUnique) ?? candidates[0],
  }));
}
