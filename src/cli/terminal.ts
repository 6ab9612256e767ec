import { isAbsolute, relative } from "node:path";
import { styleText } from "node:util";
import { formatNumber } from "../domain/common/text.js";
import type { TextLayout } from "./text-layout.js";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

export type Cell = string | number | boolean | null | undefined;

export type Column = {
  title: string;
  /** The column may be truncated to make the table fit the terminal. */
  elastic?: boolean;
  /** Aligns the column right. A column of numbers does so by default. */
  right?: boolean;
  /** Shows numbers without thousands separators, as for years. */
  plain?: boolean;
};

const GAP = "  ";
const MIN_ELASTIC_WIDTH = 16;

function formatCell(cell: Cell, column: Column): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return typeof cell === "number" && Number.isInteger(cell) && !column.plain ? formatNumber(cell) : String(cell ?? "");
}

/** Formats tables, paragraphs and colours for the views. Every method returns text, and none prints. */
export class Terminal {
  constructor(
    readonly width: number,
    readonly layout: TextLayout,
    private readonly colour: boolean,
    private readonly directory: string,
    /** Builds a `b2g` command line that can be pasted as it is: quoted, and naming the workspace if needed. */
    readonly commandLine: (...args: string[]) => string,
  ) {}

  style(name: Style, text: string): string {
    // The caller has decided on colour, so Node is told not to check the stream again.
    return this.colour ? styleText(name, text, { validateStream: false }) : text;
  }

  /** Makes a path relative if it is inside the current directory. */
  path(path: string): string {
    const inside = relative(this.directory, path);
    return inside.startsWith("..") || isAbsolute(inside) ? path : inside || ".";
  }

  /** The lines of a table, or none if it has no rows. Cells must not be styled. */
  table(headings: readonly (string | Column)[], rows: readonly (readonly Cell[])[]): string[] {
    if (rows.length === 0) return [];
    const columns = headings.map((heading): Column => (typeof heading === "string" ? { title: heading } : heading));
    const cells = [
      columns.map(({ title }) => title),
      ...rows.map((row) => columns.map((column, at) => formatCell(row[at], column))),
    ];
    const widths = columns.map((_, at) =>
      cells.reduce((widest, row) => Math.max(widest, this.layout.measure(row[at])), 0),
    );
    const right = columns.map((column, at) => column.right ?? rows.some((row) => typeof row[at] === "number"));
    // Narrow the widest elastic column, one character at a time, until the table fits.
    for (
      let excess = widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length) - this.width;
      excess > 0;
      excess--
    ) {
      const widest = Math.max(MIN_ELASTIC_WIDTH, ...widths.filter((_, at) => columns[at].elastic));
      if (widest === MIN_ELASTIC_WIDTH) break;
      widths[widths.findIndex((width, at) => columns[at].elastic && width === widest)]--;
    }
    const [head, ...body] = cells.map((row) => {
      const padded = row.map((cell, at) => {
        const text = this.layout.truncate(cell, widths[at]);
        const padding = " ".repeat(Math.max(0, widths[at] - this.layout.measure(text)));
        return right[at] ? padding + text : text + padding;
      });
      return padded.join(GAP).trimEnd();
    });
    return [this.style("dim", head), ...body];
  }

  /** Labelled values, one under another. Empty ones are left out. */
  facts(pairs: readonly (readonly [label: string, value: Cell])[]): string[] {
    const given = pairs.filter(([, value]) => value !== null && value !== undefined && value !== "");
    const indent = Math.max(0, ...given.map(([label]) => label.length)) + GAP.length;
    return given.flatMap(([label, value]) =>
      this.paragraph(formatCell(value, { title: label }), indent).map((line, at) =>
        at === 0 ? this.style("dim", label.padEnd(indent)) + line.slice(indent) : line,
      ),
    );
  }

  paragraph(text: string, indent = 0): string[] {
    return this.layout.wrap(text, Math.min(this.width, 110) - indent).map((line) => " ".repeat(indent) + line);
  }

  /** The last line of a view, which suggests the next command. */
  next(line: string): string {
    return `${this.style("dim", "Next:")} ${this.style("cyan", line)}`;
  }
}
