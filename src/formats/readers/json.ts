import { InputError } from "../../engine/input-error.ts";
import { checkColumnCount, checkDocumentCount, limits } from "../limits.ts";
import { truncateText, type FileContent, type ParseContext } from "../parse-context.ts";
import { isIdName, isTextName } from "../table/column-names.ts";
import { readTable } from "../table/read-table.ts";
import type { Row } from "../table/table.ts";
import { countLineBreaks } from "../utilities.ts";

type JsonObject = Record<string, unknown>;

interface Item {
  value: unknown;
  line: number;
}

const LONG_INTEGER = /\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Reads JSON or JSON Lines, detected by content because the extensions are often swapped. */
export async function readJson(text: string, context: ParseContext): Promise<FileContent> {
  if (!text.trim()) return { kind: "rows", entries: [], options: {} };
  const parsed = tryParseJson(text);
  if (!(parsed instanceof Error)) {
    const values = extractRecords(parsed, context);
    checkDocumentCount(values.length);
    const items = values.map((value, index) => ({ value, line: index + 1 }));
    return readItems(items, context);
  }
  if (!text.split("\n", 20).some((line) => /^["{]/.test(line) && isJson(line))) {
    const position = /position (\d+)/.exec(parsed.message)?.[1];
    const location = position ? ` on line ${countLineBreaks(text, 0, Number(position)) + 1}` : "";
    throw new InputError(`It is not valid JSON${location} (${truncateText(parsed.message, 120)}).`);
  }
  return readItems(await parseLines(text, context), context);
}

export function looksLikeJson(text: string): boolean {
  if (!/^\s*[[{]\s*["{]/.test(text)) return false;
  return isJson(text.trimStart().split("\n", 1)[0]) || isJson(text);
}

function isJson(text: string): boolean {
  return !(tryParseJson(text) instanceof Error);
}

function tryParseJson(json: string): unknown {
  try {
    if (!LONG_INTEGER.test(json)) return JSON.parse(json);
    // A long id, such as a tweet's, would be rounded as a number.
    return JSON.parse(
      json.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token)),
    );
  } catch (error) {
    return error;
  }
}

async function parseLines(
  text: string,
  { addDiagnostic, checkpoint }: ParseContext,
): Promise<Item[]> {
  checkDocumentCount(text.trim().split(/\n\s*/, limits.documents + 1).length);
  const lines = text.split("\n");
  const items: Item[] = [];
  for (const [index, content] of lines.entries()) {
    if (index % 1000 === 0) await checkpoint(index / lines.length);
    const json = content.trim();
    if (!json) continue;
    const value = tryParseJson(json.endsWith(",") ? json.slice(0, -1) : json);
    const line = index + 1;
    if (value instanceof Error) {
      const message = `“${truncateText(json)}” is not valid JSON.`;
      addDiagnostic({ kind: "broken", line, message });
    } else {
      items.push({ value, line });
    }
  }
  return items;
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Accepts an array, a wrapped array, an object keyed by id, or a table by columns. */
function extractRecords(value: unknown, context: ParseContext): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value)) return [value];
  const fields = Object.entries(value);
  const texts = fields.filter(([name]) => isTextName(name)).map(([, field]) => field);
  const lists = fields.filter((field): field is [string, unknown[]] => Array.isArray(field[1]));
  const [records] = lists.filter(([, list]) => list.some(isObject)).sort(compareByLength);
  if (!records && texts.some((text) => typeof text === "string")) return [value];
  if (typeof value.text === "string") return [value];
  if (!records && texts.length > 0 && isColumnOriented(fields)) return columnsToRecords(fields);

  const [list] = records ? [records] : lists.sort(compareByLength);
  if (list) {
    const others = fields.map(([name]) => name).filter((name) => name !== list[0]);
    const message = `The documents come from “${list[0]}”, not from “${truncateText(others.join("”, “"))}”.`;
    if (others.length > 0) context.addDiagnostic({ kind: "skipped", message });
    return list[1];
  }
  if (fields.length === 1 && isObject(fields[0][1])) return extractRecords(fields[0][1], context);
  if (fields.some(([name]) => isIdName(name) || name === "title")) return [value];
  return fields.map(([id, item]) => (isObject(item) ? { id, ...item } : { id, text: item }));
}

function compareByLength(a: [string, unknown[]], b: [string, unknown[]]): number {
  return b[1].length - a[1].length;
}

/** As pandas writes a table: `{ "text": { "0": "…" }, "year": { "0": 1990 } }`. */
function isColumnOriented(fields: [string, unknown][]): boolean {
  const sizes = fields.map(([, column]) =>
    typeof column === "object" && column ? Object.keys(column).length : 0,
  );
  return sizes.every((size) => size > 0 && size === sizes[0]);
}

function columnsToRecords(fields: [string, unknown][]): JsonObject[] {
  return Object.keys(fields[0][1] as JsonObject).map((key) =>
    Object.fromEntries(fields.map(([name, column]) => [name, (column as JsonObject)[key]])),
  );
}

function readItems(items: Item[], context: ParseContext): FileContent {
  const columns = new Map<string, number>();
  const setCells = (cells: string[], name: string, value: unknown, depth: number): void => {
    if (isObject(value) && depth < 3) {
      for (const key in value)
        setCells(cells, depth === 0 ? key : `${name}.${key}`, value[key], depth + 1);
      return;
    }
    const column = name.trim();
    if (!columns.has(column)) columns.set(column, columns.size);
    checkColumnCount(columns.size);
    cells[columns.get(column)!] = formatCell(value);
  };
  const rows = items.map(({ value, line }): Row => {
    const cells: string[] = [];
    setCells(cells, "text", value, 0);
    return { cells, line };
  });
  return readTable({ columns: [...columns.keys()], rows: columns.size > 0 ? rows : [] }, context);
}

function formatCell(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null || value === undefined) return "";
  return Array.isArray(value) ? value.map(formatCell).join(", ") : JSON.stringify(value);
}
