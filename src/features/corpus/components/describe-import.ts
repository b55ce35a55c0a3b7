import { sum } from "d3";
import type { FileReport, Problem, ReadReport } from "../../../formats/read-report.ts";
import { pluralize, formatCount, formatList } from "../../../ui/format.ts";

export function countProblems(problems: Problem[]): number {
  return sum(problems, ({ count = 1 }) => count);
}

export function formatProblemLocation({ file, line }: Problem): string {
  return line === undefined ? file : `${file}, line ${line}`;
}

/** Example: "3,012 documents from the column Speech of talks.csv, a row each". */
export function describeSource({ files, documentCount }: ReadReport): string {
  const loaded = files.filter((file) => file.documentCount > 0);
  const getCommonDescription = (describe: (file: FileReport) => string): string | undefined => {
    const [first, second] = new Set(loaded.map(describe));
    return second === undefined ? first : undefined;
  };
  const origin = loaded.length === 1 ? loaded[0].name : pluralize(loaded.length, "file");
  const unit = getCommonDescription(describeDocumentUnit) ?? "not all split in the same way";
  return `${pluralize(documentCount, "document")} from ${getCommonDescription(describeColumns) ?? ""}${origin}, ${unit}`;
}

function describeColumns({ options, sheets = [] }: FileReport): string {
  const { textColumns = [], sheet } = options;
  const columns = `the column${textColumns.length > 1 ? "s" : ""} ${formatList(textColumns)} of `;
  return (
    (textColumns.length > 0 ? columns : "") + (sheets.length > 1 ? `the sheet ${sheet} of ` : "")
  );
}

function describeDocumentUnit({ options, columns }: FileReport): string {
  const { layout, split, passageWords = 0 } = options;
  if (layout === "terms-by-documents") return "a column of counts each";
  if (layout === "documents-by-terms") return "a row of counts each";
  if (split === "passage") return `a passage of about ${formatCount(passageWords)} words each`;
  return `a ${split !== "whole" ? split : columns ? "row" : "file"} each`;
}
