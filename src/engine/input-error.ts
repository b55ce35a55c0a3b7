/** A change of options that resolves an `InputError`. The page shows `label` as a button. */
export interface Remedy<Change> {
  label: string;
  change: Change;
  /** The start of the text as decoded with the change applied. */
  preview?: string;
}

/**
 * An error in the caller's input. `message` states the cause for the end user, and `remedies` lists
 * changes of options that resolve it.
 */
export class InputError<Change = never> extends Error {
  override name = "InputError";
  readonly remedies: Remedy<Change>[];

  constructor(message: string, remedies: Remedy<Change>[] = []) {
    super(message);
    this.remedies = remedies;
  }
}

/** Throws an `InputError` that names the parameter `name` unless `value` is a positive integer. */
export function assertPositiveInteger(name: string, value: number): void {
  if (Number.isInteger(value) && value >= 1) return;
  throw new InputError(`\`${name}\` must be a positive integer; received ${value}.`);
}
