import { basename } from "node:path";
import { groupBy } from "../../domain/common/collections.js";
import { listed } from "../../domain/common/text.js";
import type { RecordFile } from "../../service/pipeline/ports.js";

const MOST_WARNINGS = 10;

export const DOUBTFUL_ENCODING =
  "is not UTF-8, and its letters beyond ASCII may be garbled when read as windows-1252. Check them, or save it as UTF-8.";

/** The first few warnings of one kind, and then how many more there were. */
export class CappedWarnings {
  count = 0;
  private readonly first: string[] = [];

  constructor(private readonly rest: (more: number) => string) {}

  add(warning: string): void {
    if (this.count++ < MOST_WARNINGS) this.first.push(warning);
  }

  list(): string[] {
    return this.count > MOST_WARNINGS ? [...this.first, this.rest(this.count - MOST_WARNINGS)] : this.first;
  }
}

/** One warning for each kind of remark on a file's records, with the first case and the lines of the others. */
export class Remarks {
  private readonly kinds = new Map<string, { remark: string; lines: string[] }>();

  constructor(private readonly file: string) {}

  add(line: number, remark: string): void {
    const kind = remark.replace(/".*"/, "");
    if (!this.kinds.get(kind)?.lines.push(String(line))) this.kinds.set(kind, { remark, lines: [String(line)] });
  }

  list(): string[] {
    return [...this.kinds.values()].map(({ remark, lines: [first, ...more] }) => {
      const others = more.length > 0 ? ` Likewise at line ${listed(more)}.` : "";
      return `${this.file}, line ${first}: the record ${remark}.${others}`;
    });
  }
}

function absentFrom({ records }: RecordFile): string {
  const hasReferences = records.some(({ record }) => record.references.length + record.cites.length > 0);
  const hasAffiliations = records.some(({ record }) => record.institutions.length > 0);
  return [hasReferences ? "" : "references", hasAffiliations ? "" : "affiliations"].filter(Boolean).join(" or ");
}

/** Says which files lack what some networks are made of, before a build comes out empty. */
export function absenceNotes(files: RecordFile[]): string[] {
  const lacking = [...groupBy(files, absentFrom)].filter(([absent]) => absent !== "");
  return lacking.map(([absent, group]) => {
    const names = listed(group.map(({ path }) => basename(path)));
    const isResolvable = group.some(({ records }) =>
      records.some(({ record }) => record.doi ?? record.pmid ?? record.openalex),
    );
    const remedy = isResolvable ? " b2g seed --resolve fetches them from OpenAlex." : "";
    return `${names} ${group.length === 1 ? "has" : "have"} no ${absent}.${remedy}`;
  });
}
