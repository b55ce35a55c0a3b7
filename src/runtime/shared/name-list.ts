/** Many names packed in one string, which is much faster to clone between threads than an array. */
export interface NameList {
  joined: string;
  /** Name i is `joined.slice(starts[i], starts[i + 1])`. */
  starts: Int32Array;
}

export function createNameList(names: readonly string[]): NameList {
  const starts = new Int32Array(names.length + 1);
  for (let row = 0; row < names.length; row++) starts[row + 1] = starts[row] + names[row].length;
  return { joined: names.join(""), starts };
}

export function getNameAt({ joined, starts }: NameList, row: number): string {
  return joined.slice(starts[row], starts[row + 1]);
}

/** Returns −1 if the list does not contain `name`. */
export function findNameRow({ joined, starts }: NameList, name: string): number {
  for (let row = 0; row + 1 < starts.length; row++) {
    if (starts[row + 1] - starts[row] === name.length && joined.startsWith(name, starts[row]))
      return row;
  }
  return -1;
}
