// Minimal valid files of each format, following their specifications.
import { strToU8, zipSync } from "fflate";

export function makeZip(files: Record<string, string | Uint8Array>): Uint8Array {
  return zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, data]) => [
        name,
        typeof data === "string" ? strToU8(data) : data,
      ]),
    ),
    { level: 1 },
  );
}

const OFFICE = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${OFFICE}/officeDocument/2006/relationships`;

function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

/** A "\n" in a paragraph is a line break, and a "†" refers to the footnote. */
export function makeDocx(paragraphs: string[], footnote = ""): Uint8Array {
  const namespace = `xmlns:w="${OFFICE}/wordprocessingml/2006/main"`;
  const formatParagraph = (text: string): string =>
    `<w:p><w:r><w:t>${escapeXml(text)
      .replaceAll("\n", "</w:t><w:br/><w:t>")
      .replace("†", '</w:t><w:footnoteReference w:id="1"/><w:t>')}</w:t></w:r></w:p>`;
  return makeZip({
    "word/document.xml": `<w:document ${namespace}><w:body>${paragraphs.map(formatParagraph).join("")}</w:body></w:document>`,
    "word/footnotes.xml": `<w:footnotes ${namespace}><w:footnote w:id="1">${formatParagraph(footnote)}</w:footnote></w:footnotes>`,
  });
}

type Cell = string | number | Date | null;

function formatCellXml(cell: Cell, reference: string): string {
  if (cell === null) return "";
  if (typeof cell === "number") return `<c r="${reference}"><v>${cell}</v></c>`;
  // Day 25,569 of Excel's calendar is 1 January 1970.
  if (cell instanceof Date)
    return `<c r="${reference}" s="1"><v>${25_569 + cell.getTime() / 864e5}</v></c>`;
  return `<c r="${reference}" t="inlineStr"><is><t>${escapeXml(cell)}</t></is></c>`;
}

function formatSheetXml(rows: Cell[][]): string {
  const formatRowXml = (cells: Cell[], row: number): string =>
    `<row r="${row}">${cells.map((cell, column) => formatCellXml(cell, String.fromCharCode(65 + column) + row)).join("")}</row>`;
  return `<worksheet><sheetData>${rows.map((cells, index) => formatRowXml(cells, index + 1)).join("")}</sheetData></worksheet>`;
}

export function makeXlsx(sheets: Record<string, Cell[][]>): Uint8Array {
  const mapSheets = (xml: (name: string, number: number) => string): string =>
    Object.keys(sheets)
      .map((name, index) => xml(name, index + 1))
      .join("");
  const formatRelationship = (id: string, type: string, target: string): string =>
    `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;
  return makeZip({
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONSHIPS}"><sheets>${mapSheets((name, number) => `<sheet name="${name}" sheetId="${number}" r:id="s${number}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${formatRelationship("styles", "styles", "styles.xml")}${mapSheets((_, number) => formatRelationship(`s${number}`, "worksheet", `worksheets/sheet${number}.xml`))}</Relationships>`,
    "xl/styles.xml":
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [
        `xl/worksheets/sheet${index + 1}.xml`,
        formatSheetXml(rows),
      ]),
    ),
  });
}

/** Pages of ASCII lines, in which "ﬁ" is a ligature. An empty line leaves a gap. */
export function makePdf(pages: string[][], { locked = false } = {}): Uint8Array {
  const font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/fi]>>>>";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, page) => `${4 + 2 * page} 0 R`).join(" ")}]>>`,
    font,
    ...pages.flatMap((lines, page) => {
      const operators = lines.map(
        (line) => `(${line.replace(/[()\\]/g, "\\$&").replaceAll("ﬁ", "\\001")}) '`,
      );
      const stream = `BT /F 10 Tf 12 TL 40 800 Td\n${operators.join("\n")}\nET`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * page} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let pdf = "%PDF-1.4\n";
  let offsets = "0000000000 65535 f \n";
  for (const [index, object] of objects.entries()) {
    offsets += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const key = `<${"ab".repeat(32)}>`;
  const lock = locked
    ? `/Encrypt<</Filter/Standard/V 1/R 2/P -1/O${key}/U${key}>>/ID[${key}${key}]`
    : "";
  const size = objects.length + 1;
  return strToU8(
    `${pdf}xref\n0 ${size}\n${offsets}trailer\n<</Size ${size}/Root 1 0 R${lock}>>\nstartxref\n${pdf.length}\n%%EOF`,
  );
}
