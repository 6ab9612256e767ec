import type { Table } from "../../domain/common/table.js";
import { BOM, csvRow } from "../common/csv.js";

export const writeReviewTable = ({ columns, rows }: Table): string =>
  BOM + [columns.map(({ name }) => name), ...rows].map(csvRow).join("");

export const writeReviewWorkbook = async (tables: Table[]): Promise<Uint8Array[]> => [
  await (await import("../common/xlsx.js")).writeWorkbook(tables),
];
