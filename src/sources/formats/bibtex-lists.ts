import type { Author } from "../../domain/records/record.js";
import { keywordList } from "./fields/lists.js";
import { author, body, namesBetweenCommas } from "./fields/people.js";
import { fromLatex } from "./latex.js";

/** Splits a value at the separators that no braces protect. */
function splitUnbraced(value: string, separator: RegExp): string[] {
  const pieces: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of value.matchAll(new RegExp(`\\\\.|[{}]|${separator.source}`, "gi"))) {
    if (token === "{" || token === "}") depth += token === "{" ? 1 : -1;
    else if (depth === 0 && token[0] !== "\\") {
      pieces.push(value.slice(start, index));
      start = index + token.length;
    }
  }
  return [...pieces, value.slice(start)].map((piece) => piece.trim()).filter(Boolean);
}

/** BibLaTeX's `family=Vries, given=Ada, prefix=de`. */
function labelledName(name: string): string {
  const part = (label: string): string => new RegExp(`\\b${label} ?= ?([^,]*)`).exec(name)?.[1] ?? "";
  return [`${part("prefix")} ${part("family")}`.trim(), part("given"), part("suffix")].filter(Boolean).join(", ");
}

export function authorsOf(value: string): Author[] {
  return splitUnbraced(value.replace(/\s+/g, " "), / and(?= )|(?<!&#?\w{1,8});/).flatMap((written) => {
    const name = fromLatex(written);
    const isBraced = /^\{(?!\\).*\}$/.test(written) && splitUnbraced(written, /[ ,]/).length === 1;
    if (isBraced) return author(name).length > 0 ? [body(name)] : [];
    if (/\bfamily ?=/.test(name)) return author(labelledName(name));
    const commas = splitUnbraced(written, /,/).length - 1;
    // Cochrane joins all but the last author with commas.
    return commas > 1 || /\., /.test(name)
      ? namesBetweenCommas(name, true).flatMap(author)
      : author(name.replace(/,$/, ""));
  });
}

export function keywordsOf(values: string[]): string[] {
  return values.flatMap((value) => {
    const isProtected = value.includes("{") && !value.includes(";");
    return isProtected ? splitUnbraced(value, /,/).map(fromLatex) : keywordList(fromLatex(value).replace(/\s+/g, " "));
  });
}
