import { InputError, type Remedy } from "../../engine/input-error.ts";
import type { FileOptions, ReadOptions } from "../read-options.ts";
import type { Problem } from "../read-report.ts";
import type { Diagnostic } from "../parse-context.ts";

const MAX_PROBLEMS_PER_KIND = 100;
const MAX_PROBLEMS_IN_ERROR = 5;

type LoggedDiagnostic = Diagnostic & { file: string; count?: number };

/** Collects diagnostics and converts their per-file fixes into `ReadOptions` changes. */
export class ProblemLog {
  readonly #diagnostics: LoggedDiagnostic[] = [];
  /** By kind and file. `summary` is the entry that counts the diagnostics over the limit. */
  readonly #counters = new Map<string, { count: number; summary?: LoggedDiagnostic }>();
  readonly #options: ReadOptions;
  readonly #fileNames: string[];

  constructor(options: ReadOptions, files: { name: string }[]) {
    this.#options = options;
    this.#fileNames = files.map(({ name }) => name);
  }

  add(file: string, diagnostic: Diagnostic): void {
    const key = `${diagnostic.kind} ${file}`;
    const counter = this.#counters.get(key) ?? { count: 0 };
    this.#counters.set(key, counter);
    const overflowCount = ++counter.count - MAX_PROBLEMS_PER_KIND;
    if (overflowCount <= 1) this.#diagnostics.push({ ...diagnostic, file });
    if (overflowCount === 1) counter.summary = this.#diagnostics.at(-1);
    if (overflowCount > 1 && counter.summary) {
      counter.summary.count = overflowCount;
      counter.summary.message = `This and ${(overflowCount - 1).toLocaleString("en")} more of this kind follow.`;
    }
  }

  /** Returns the problems sorted by file, then by line. */
  getProblems(): Problem[] {
    const indexByFile = new Map(this.#fileNames.map((name, index) => [name, index]));
    const diagnostics = this.#diagnostics.toSorted(
      (a, b) =>
        indexByFile.get(a.file)! - indexByFile.get(b.file)! || (a.line ?? 0) - (b.line ?? 0),
    );
    // Files with the same error, such as a wrong encoding, share one suggested fix on the first of
    // them.
    const filesByMessage = new Map<string, string[]>();
    const affectedFiles = diagnostics.map(({ kind, message, file }) => {
      const files = kind === "broken" ? filesByMessage.get(message) : undefined;
      if (!files) return filesByMessage.set(message, [file]).get(message)!;
      files.push(file);
      return [file];
    });
    return diagnostics.map(({ remedies = [], ...diagnostic }, index) => ({
      ...diagnostic,
      remedies: remedies.map((suggestedFix) => this.#applyTo(affectedFiles[index], suggestedFix)),
    }));
  }

  /** Creates the error to throw when no file contains text. */
  toError(): InputError<ReadOptions> {
    const problems = this.getProblems();
    const getSeverity = (problem: Problem): number => ["empty", "broken"].indexOf(problem.kind);
    const causes = problems.toSorted((a, b) => getSeverity(b) - getSeverity(a));
    const lines = causes
      .slice(0, MAX_PROBLEMS_IN_ERROR)
      .map(({ file, line, message }) => `${file}${line ? `, line ${line}` : ""}: ${message}`);
    if (causes.length > lines.length)
      lines.push(`There are ${causes.length - lines.length} more problems.`);
    const remedies = causes.find((problem) => problem.remedies.length > 0)?.remedies;
    return new InputError(lines.join("\n") || "There are no files to read.", remedies);
  }

  #applyTo(files: string[], suggestedFix: Remedy<FileOptions>): Remedy<ReadOptions> {
    const { overrides = [] } = this.#options;
    if (this.#fileNames.length === 1 && overrides.length === 0) return suggestedFix;
    const scope = files.length > 1 ? `, for all ${files.length} such files` : "";
    const change = { overrides: [...overrides, { files, options: suggestedFix.change }] };
    return { ...suggestedFix, label: suggestedFix.label + scope, change };
  }
}
