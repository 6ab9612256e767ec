// A table for a spreadsheet, with how its columns should look.

export type TableCell = string | number | null;

export type TableColumn = {
  name: string;
  /** In characters. */
  width?: number;
  wrap?: boolean;
  /** The values of its drop-down list. */
  choices?: readonly string[];
  /** People fill it in, so it is tinted. */
  isInput?: boolean;
  /** Its http and https addresses can be clicked. */
  isLink?: boolean;
};

/** A table whose rows arrive in batches, since they may not all fit in memory. */
export type StreamedTable = Omit<Table, "rows"> & { batches: AsyncIterable<Table["rows"]> | Iterable<Table["rows"]> };

export type Table = {
  /** The sheet's name in a workbook, of 31 characters at most. */
  name: string;
  columns: readonly TableColumn[];
  rows: readonly (readonly TableCell[])[];
  /** How many columns stay in view at the left. */
  frozenColumns?: number;
};
