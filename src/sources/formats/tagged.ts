import type { WrittenFields } from "./unread-fields.js";

/** A record of a format with one tag to a line: RIS, MEDLINE, Web of Science, EndNote. */
export class TaggedRecord {
  /** For each tag, its occurrences. An occurrence is a list of lines, because a value can be wrapped. */
  private readonly fields = new Map<string, string[][]>();
  /** Tags and their lines in the file's order, for tags that describe the one before them. */
  readonly sequence: [tag: string, lines: string[]][] = [];
  /** Whether the record has its end tag. */
  closed = false;
  /** In characters. */
  size = 0;

  constructor(readonly line: number) {}

  add(tag: string, text: string): void {
    const lines = [text];
    const field = this.fields.get(tag);
    if (field) field.push(lines);
    else this.fields.set(tag, [lines]);
    this.sequence.push([tag, lines]);
    this.size += text.length;
  }

  continueWith(text: string): void {
    this.sequence.at(-1)?.[1].push(text);
    this.size += text.length;
  }

  get written(): WrittenFields {
    const list: WrittenFields["list"] = (isWanted) =>
      this.sequence.filter(([tag]) => isWanted(tag)).map(([tag, lines]) => [tag, joinLines(lines)]);
    return { kind: "tag", list };
  }

  /** Adds the fields of another record to this one. */
  append({ sequence }: TaggedRecord): void {
    for (const [tag, [first, ...rest]] of sequence) {
      this.add(tag, first);
      for (const line of rest) this.continueWith(line);
    }
  }

  has(tag: string): boolean {
    return this.fields.has(tag);
  }

  /** Every occurrence of these tags, with wrapped lines joined. */
  all(...tags: string[]): string[] {
    return this.occurrences(tags).map(joinLines).filter(Boolean);
  }

  /** Every line of these tags, where each line is an item of a list. */
  lines(...tags: string[]): string[] {
    const found: string[] = [];
    for (const lines of this.occurrences(tags)) for (const line of lines) if (line) found.push(line);
    return found;
  }

  /** The first of these tags that has a value. */
  get(...tags: string[]): string | undefined {
    return this.all(...tags)[0];
  }

  // This uses loops because it runs for every field, and `flatMap` is slow.
  private occurrences(tags: string[]): string[][] {
    const found: string[][] = [];
    for (const tag of tags) for (const lines of this.fields.get(tag) ?? []) found.push(lines);
    return found;
  }
}

const joinLines = (lines: string[]): string => (lines.length === 1 ? lines[0] : lines.join(" ").trim());

export type TagSyntax = {
  /** Matches the start of a tagged line, and captures the tag. */
  tag: RegExp;
  /** Whether this tag starts a record, given the record that is open, if any. */
  opens(tag: string, open: TaggedRecord | undefined, afterBlankLine: boolean): boolean;
  endTag?: string;
};

/** Parses a tagged file, one record at a time. Text between records is ignored. Lines in `text` must end in `\n`. */
export function* parseTaggedRecords(text: string, syntax: TagSyntax): Generator<TaggedRecord> {
  let open: TaggedRecord | undefined;
  let afterBlankLine = false;
  for (let start = 0, number = 1; start < text.length; number++) {
    const lineEnd = text.indexOf("\n", start);
    const line = text.slice(start, lineEnd < 0 ? undefined : lineEnd);
    start += line.length + 1;
    const match = syntax.tag.exec(line);
    const rest = (match ? line.slice(match[0].length) : line).trim();
    if (!match) {
      if (rest) open?.continueWith(rest);
    } else if (match[1] === syntax.endTag) {
      if (open) yield Object.assign(open, { closed: true });
      open = undefined;
    } else {
      if (syntax.opens(match[1], open, afterBlankLine)) {
        if (open) yield open;
        open = new TaggedRecord(number);
      }
      open?.add(match[1], rest);
    }
    afterBlankLine = !match && !rest;
  }
  if (open) yield open;
}

const hasTitle = (record: TaggedRecord): boolean => record.has("TI") || record.has("T1");

/**
 * Some publishers write tags such as the abstract after a record's end tag. This gives them back to that record, if the
 * file starts its records with `firstTag` and they are not a record of their own.
 */
export function* attachTrailingTags(records: Iterable<TaggedRecord>, firstTag: string): Generator<TaggedRecord> {
  let previous: TaggedRecord | undefined;
  for (const record of records) {
    const isTail = !record.closed && !record.has(firstTag) && previous?.closed && previous.sequence[0][0] === firstTag;
    if (previous && isTail && !(hasTitle(record) && hasTitle(previous))) previous.append(record);
    else {
      if (previous) yield previous;
      previous = record;
    }
  }
  if (previous) yield previous;
}

/** Parses the records of a RIS file. `TY` should come first, but some vendors put it later or leave it out. */
export function parseRisRecords(text: string): Generator<TaggedRecord> {
  let startsWithType: boolean | undefined;
  const opens: TagSyntax["opens"] = (tag, open) => {
    startsWithType ??= tag === "TY";
    return open === undefined || (tag === "TY" && (open.has("TY") || (startsWithType && !hasTitle(open))));
  };
  const tag = /^[ \t]{0,8}([A-Z][A-Z0-9])(?:[ \u00a0]{2}-|[ \t\u00a0]{1,3}[-–](?=\s|$))/;
  return attachTrailingTags(parseTaggedRecords(text, { tag, opens, endTag: "ER" }), "TY");
}
