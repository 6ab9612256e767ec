// The columns that b2g reads from a Parquet file of OpenAlex works. Any but `id` may be missing.

/** Each column's DuckDB type, by name. */
export type ColumnTypes = ReadonlyMap<string, string>;

const SINGLE_VALUES = [
  "id",
  "doi",
  "title",
  "display_name",
  "abstract",
  "publication_year",
  "publication_date",
  "type",
  "language",
  "cited_by_count",
  "is_retracted",
];
const NESTED_VALUES = [
  "ids",
  "biblio",
  "primary_location",
  "best_oa_location",
  "host_venue",
  "authorships",
  "keywords",
  "referenced_works",
];

/** A column as text, or null if the file has no such column. */
export const selectText = (types: ColumnTypes, name: string): string =>
  `${types.has(name) ? `"${name}"` : "NULL"}::VARCHAR`;

/** A struct, map or list as JSON. Some programs have stored it as JSON text already. */
export function selectJson(types: ColumnTypes, name: string): string {
  if (!types.has(name)) return "NULL::JSON";
  return types.get(name) === "VARCHAR" ? `TRY_CAST("${name}" AS JSON)` : `to_json("${name}")`;
}

/** A time with a zone is read in UTC, so that its day does not depend on the machine. */
const selectValue = (types: ColumnTypes, name: string): string =>
  types.get(name) === "TIMESTAMP WITH TIME ZONE" ? `make_timestamp(epoch_us("${name}"))` : `"${name}"`;

/** A row as the JSON of a Work, without its inverted index. */
export function selectWork(types: ColumnTypes): string {
  const fields = [
    ...SINGLE_VALUES.filter((name) => types.has(name)).map((name) => `'${name}', ${selectValue(types, name)}`),
    ...NESTED_VALUES.filter((name) => types.has(name)).map((name) => `'${name}', ${selectJson(types, name)}`),
    // Concepts are long, and count only for a work without a list of keywords.
    `'concepts', if(${types.has("keywords") ? "keywords IS NULL" : "true"}, ${selectJson(types, "concepts")}, NULL)`,
  ];
  return `json_object(${fields.join()})::VARCHAR`;
}

/** The inverted index as JSON text, which is how the snapshot stores it. */
export function selectAbstractIndex(types: ColumnTypes): string {
  const name = "abstract_inverted_index";
  return types.get(name) === "VARCHAR" ? name : `${selectJson(types, name)}::VARCHAR`;
}
