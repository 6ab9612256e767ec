import { createLineCounter } from "./line-counter.js";

export type BibEntry = {
  line: number;
  size: number;
  type: string;
  key: string;
  /** Values as written, by the field's name in lower case. A field can be repeated. */
  fields: Map<string, string[]>;
  /** The entry is cut off or has a syntax error. `fields` holds what came before that point. */
  broken: boolean;
};

// The file is split into entries before they are parsed, so that an unbalanced brace spoils only its own entry.
export const ENTRY_START = /(?<=^[ \t]{0,20}|\},? {0,3})@ ?([a-z][\w-]{0,40})\s{0,9}([{(])/gim;

const GAP = /(?:[\s,]+|%.*){0,10000}/y;
const KEY = /\s{0,20}([^,={}\n]{0,500})(?:,|(?=[}\n]))/y;
const FIELD_NAME = /([^\s=,{}"][^=,{}"\n]{0,80})\n?[ \t]*=\s*/y;
const BARE_VALUE = /[^,#}\n]*/y;
const JOINER = /\s*#\s*/y;

/**
 * Reads the fields of one entry. citation-js is not used because it rejects much that databases write: empty keys,
 * spaces in keys and field names, and missing commas.
 */
class EntryScanner {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly closer: string,
    private readonly macros: Map<string, string>,
  ) {}

  readKey(): string {
    return this.take(KEY)?.[1].trim() ?? "";
  }

  fields(): Pick<BibEntry, "fields" | "broken"> {
    const fields = new Map<string, string[]>();
    for (this.take(GAP); this.text[this.at] !== this.closer; this.take(GAP)) {
      const name = this.take(FIELD_NAME)?.[1].trim().toLowerCase();
      const readValue = name === undefined ? undefined : this.value();
      if (name === undefined || readValue === undefined) return { fields, broken: true };
      if (!fields.get(name)?.push(readValue)) fields.set(name, [readValue]);
    }
    // An extra closing brace ends the entry early. It shows as another field after the supposed end.
    return { fields, broken: /^[^\n]{0,2000}\},?\s{1,20}[\w-]{1,40} {0,20}= ?[{"]/.test(this.text.slice(this.at)) };
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private value(): string | undefined {
    let value = "";
    do {
      const opener = this.text[this.at];
      const part = opener === "{" || opener === '"' ? this.readDelimited(opener) : this.readBare();
      if (part === undefined) return undefined;
      value += part;
    } while (value.length <= this.text.length + MAX_MACRO_LENGTH && this.take(JOINER));
    return value;
  }

  private readBare(): string {
    let word = this.take(BARE_VALUE)?.[0].trimEnd() ?? "";
    if (this.closer === ")" && word.endsWith(")")) {
      this.at = this.text.lastIndexOf(")", this.at);
      word = word.slice(0, -1).trimEnd();
    }
    return this.macros.get(word.toLowerCase()) ?? word;
  }

  private readDelimited(opener: string): string | undefined {
    const { text } = this;
    const start = this.at + 1;
    for (let at = start, depth = 0; at < text.length; at++) {
      const character = text[at];
      if (character === "\\" && !text.startsWith("},\n", at + 1)) at++;
      else if (depth === 0 && character === (opener === "{" ? "}" : '"')) {
        this.at = at + 1;
        return text.slice(start, at);
      } else if (character === "{") depth++;
      else if (character === "}") depth--;
    }
    return undefined;
  }
}

/** Without a limit, a chain of macros that each repeat the previous one twice would exhaust memory. */
const MAX_MACRO_LENGTH = 10_000;

/** Parses the entries of a BibTeX file and expands `@string` macros. Comments and other text are ignored. */
export function* parseBibEntries(text: string): Generator<BibEntry> {
  const starts = [...text.matchAll(ENTRY_START)];
  const lineAt = createLineCounter(text);
  const macros = new Map<string, string>();
  for (const [position, { 0: opening, 1: name, 2: bracket, index }] of starts.entries()) {
    const type = name.toLowerCase();
    if (type === "comment" || type === "preamble") continue;
    const body = text.slice(index + opening.length, starts[position + 1]?.index);
    const scanner = new EntryScanner(body, bracket === "{" ? "}" : ")", macros);
    if (type !== "string")
      yield { line: lineAt(index), size: body.length, type, key: scanner.readKey(), ...scanner.fields() };
    else for (const [macro, [value]] of scanner.fields().fields) macros.set(macro, value.slice(0, MAX_MACRO_LENGTH));
  }
}
