// Writes tables as an xlsx workbook: a frozen header, wrapped text, drop-down lists and links. Load it with `import()`.
import { unzipSync, zipSync } from "fflate";
import writeXlsxFile, { type CellObject, type Feature, type Sheet } from "write-excel-file/universal";
import { getCellAddress, getSelfClosingTagMarkup, sanitizeTextContent } from "write-excel-file/utility";
import type { Table, TableCell, TableColumn } from "../../domain/common/table.js";
import { compareText } from "../../domain/common/text.js";
import { fitCell } from "./csv.js";

const LISTS_SHEET = "Lists";
const DEFAULT_WIDTH = 16;
const LINE_POINTS = 14;

// Excel's limits.
const MAX_ROW_POINTS = 409;
const MAX_INLINE_LIST = 255;
const MAX_LINKS = 65_000;
const MAX_URL_LENGTH = 2000;

/** A list is written into its rule if it can be, and otherwise onto a hidden sheet. */
const fitsInline = (choices: readonly string[]): boolean =>
  choices.join().length <= MAX_INLINE_LIST && !/[,";]/.test(choices.join(""));

/** Text is stored and formatted as text, so that nothing in it, or typed over it, becomes a formula or a date. */
function toCell(value: TableCell, column: TableColumn): CellObject {
  const isNumber = typeof value === "number";
  return {
    type: isNumber ? Number : String,
    value: isNumber ? value : value ? fitCell(value) : undefined,
    format: isNumber ? undefined : "@",
    alignVertical: "top",
    wrap: column.wrap,
    backgroundColor: column.isInput ? "#FFF9E5" : undefined,
    // A tint hides the grid lines.
    borderColor: column.isInput ? "#D9D2B8" : undefined,
    borderStyle: column.isInput ? "thin" : undefined,
    textColor: column.isLink ? "#0B57D0" : undefined,
  };
}

/** Spreadsheet programs differ in whether they fit a row to its text, so the height is estimated here. */
function estimateHeight(row: readonly TableCell[], columns: readonly TableColumn[]): number {
  const lines = columns.map(({ wrap, width = DEFAULT_WIDTH }, at) => (wrap ? String(row[at] ?? "").length / width : 0));
  return Math.min(MAX_ROW_POINTS, LINE_POINTS * (Math.ceil(Math.max(1, ...lines)) + 0.5));
}

function toSheet({ name, columns, rows, frozenColumns }: Table): Sheet<Blob> {
  const header = columns.map(
    (column): CellObject => ({ ...toCell(column.name, { name }), fontWeight: "bold", backgroundColor: "#E4E9EE" }),
  );
  const body = rows.map((row) => {
    const [first, ...others] = columns.map((column, at) => toCell(row[at] ?? null, column));
    // Styling a cell takes the library much time, so an empty one is left out unless people fill it in.
    const needed = others.map((cell, at) => (cell.value === undefined && !columns[at + 1].isInput ? null : cell));
    return [{ ...first, height: estimateHeight(row, columns) }, ...needed];
  });
  return {
    sheet: name,
    data: [header, ...body],
    columns: columns.map(({ name, width }) => ({ width: width ?? Math.max(DEFAULT_WIDTH, name.length + 2) })),
    stickyRowsCount: 1,
    stickyColumnsCount: frozenColumns,
  };
}

function formatDropDowns({ columns, rows }: Table, lists: readonly (readonly string[])[]): string {
  const rules = columns.flatMap(({ choices }, at) => {
    if (!choices?.length || rows.length === 0) return [];
    const absolute = (item: number): string => getCellAddress(item, lists.indexOf(choices)).replace(/\D+|\d+/g, "$$$&");
    const list = fitsInline(choices)
      ? `"${choices.join()}"`
      : `${LISTS_SHEET}!${absolute(0)}:${absolute(choices.length - 1)}`;
    const range = `${getCellAddress(1, at)}:${getCellAddress(rows.length, at)}`;
    return (
      `<dataValidation type="list" allowBlank="1" showErrorMessage="1" errorStyle="warning" sqref="${range}">` +
      `<formula1>${sanitizeTextContent(list)}</formula1></dataValidation>`
    );
  });
  return rules.length > 0 ? `<dataValidations count="${rules.length}">${rules.join("")}</dataValidations>` : "";
}

type Link = { ref: string; id: string; url: string };

function listLinks({ columns, rows }: Table): Link[] {
  const links = rows.flatMap((row, position) =>
    columns.flatMap(({ isLink }, at) => {
      const text = String(row[at]);
      if (!isLink || !/^https?:\/\//i.test(text) || !URL.canParse(text)) return [];
      const [ref, url] = [getCellAddress(position + 1, at), new URL(text).href];
      return url.length > MAX_URL_LENGTH ? [] : { ref, id: `rId-link-${ref}`, url };
    }),
  );
  return links.slice(0, MAX_LINKS);
}

function formatLinks(links: readonly Link[]): string {
  const tags = links.map(({ ref, id }) => getSelfClosingTagMarkup("hyperlink", { ref, "r:id": id }));
  return tags.length > 0 ? `<hyperlinks>${tags.join("")}</hyperlinks>` : "";
}

const formatLinkTarget = ({ id, url }: Link): string =>
  getSelfClosingTagMarkup("Relationship", {
    Id: id,
    Type: "http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink",
    Target: url,
    TargetMode: "External",
  });

/** The library has no drop-down lists, links or hidden sheets of its own, and takes them as a "feature". */
function createFeature(tables: readonly Table[], lists: readonly (readonly string[])[]): Feature<Blob> {
  const links = tables.map(listLinks);
  return {
    files: {
      transform: {
        "xl/worksheets/sheet{id}.xml": {
          insert: (_, { sheetIndex: at }) => tables[at] && formatDropDowns(tables[at], lists) + formatLinks(links[at]),
        },
        "xl/worksheets/_rels/sheet{id}.xml.rels": {
          insert: (_, { sheetIndex }) => links[sheetIndex]?.map(formatLinkTarget).join(""),
        },
        "xl/workbook.xml": {
          transformElementAttributes: (tag, attributes, at) =>
            tag === "sheet" && at === tables.length ? { ...attributes, state: "hidden" } : attributes,
        },
      },
    },
  };
}

/** Returns the bytes of a workbook with one sheet for each table. */
export async function writeWorkbook(tables: readonly Table[]): Promise<Uint8Array> {
  const lists = tables.flatMap(({ columns }) =>
    columns.flatMap(({ choices }) => (choices && !fitsInline(choices) ? [choices] : [])),
  );
  const longest = Math.max(0, ...lists.map((choices) => choices.length));
  const listRows = Array.from({ length: longest }, (_, item) => lists.map((choices) => choices[item] ?? null));
  const sheets = [...tables.map(toSheet), ...(lists.length > 0 ? [{ sheet: LISTS_SHEET, data: listRows }] : [])];
  const options = { fontFamily: "Calibri", fontSize: 11, features: [createFeature(tables, lists)] };
  const written = await (await writeXlsxFile(sheets, options).toBlob()).arrayBuffer();
  // The library dates each part with the present time. Zipped again without it, equal tables give equal bytes.
  const parts = Object.entries(unzipSync(new Uint8Array(written))).sort(([a], [b]) => compareText(a, b));
  return zipSync(Object.fromEntries(parts), { mtime: new Date(2000, 0, 1), level: 3 });
}
