import { basename } from "node:path";
import { groupBy } from "../../domain/common/collections.js";
import { formatList } from "../../domain/common/text.js";
import type { RecordFile } from "../../service/pipeline/ports.js";
import type { Contents } from "./batch.js";

const MAX_WARNINGS = 10;

export const warnOfEncoding = (file: string, encoding: string): string =>
  `${file} is not UTF-8 throughout, and was read as ${encoding}. Check its accented and non-Latin letters, or save it as UTF-8.`;

/** Keeps the first ten warnings of one kind, and counts the rest in one last warning. */
export class CappedWarnings {
  count = 0;
  private readonly first: string[] = [];

  constructor(private readonly rest: (more: number) => string) {}

  add(warning: string): void {
    if (this.count++ < MAX_WARNINGS) this.first.push(warning);
  }

  list(): string[] {
    return this.count > MAX_WARNINGS ? [...this.first, this.rest(this.count - MAX_WARNINGS)] : this.first;
  }
}

/**
 * Collects the warnings about one file's records. Each kind is reported once: its first case in full, then the line
 * numbers of the others.
 */
export class RecordWarnings {
  private readonly kinds = new Map<string, { warning: string; lines: string[] }>();

  constructor(
    private readonly file: string,
    private readonly unit: string,
  ) {}

  add(line: number, warning: string): void {
    const kind = warning.replace(/".*"/, "");
    if (!this.kinds.get(kind)?.lines.push(String(line))) this.kinds.set(kind, { warning, lines: [String(line)] });
  }

  list(): string[] {
    return [...this.kinds.values()].map(({ warning, lines: [first, ...more] }) => {
      const others = more.length > 0 ? ` Likewise at ${this.unit} ${formatList(more)}.` : "";
      return `${this.file}, ${this.unit} ${first}: the record ${warning}.${others}`;
    });
  }
}

function nameMissingFields({ contents: { hasReferences, hasAffiliations } }: { contents: Contents }): string {
  return [hasReferences ? "" : "references", hasAffiliations ? "" : "affiliations"].filter(Boolean).join(" or ");
}

/** Warns of files that have no references or no affiliations, because the networks built from those would be empty. */
export function warnOfMissingFields(files: (RecordFile & { contents: Contents })[]): string[] {
  const incomplete = [
    ...groupBy(
      files.filter(({ countedAs }) => countedAs !== "register"),
      nameMissingFields,
    ),
  ].filter(([missing]) => missing !== "");
  return incomplete.map(([missing, group]) => {
    const names = formatList(group.map(({ path }) => basename(path)));
    const isResolvable = group.some(({ contents }) => contents.hasIdentifiers);
    const advice = isResolvable ? " b2g seed --resolve fetches them from OpenAlex." : "";
    return `${names} ${group.length === 1 ? "has" : "have"} no ${missing}.${advice}`;
  });
}
