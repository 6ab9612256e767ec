import { decodeEntities } from "../../domain/common/markup.js";
import type { Author } from "../../domain/records/record.js";
import { splitKeywords } from "./fields/lists.js";
import { parseAuthor, parseAuthorList, splitAtCommas, toGroupAuthor } from "./fields/people.js";
import { fromLatex } from "./latex.js";

/** Splits a value at the separators that are outside braces. */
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

/** Turns BibLaTeX's `family=Vries, given=Ada, prefix=de` into `de Vries, Ada`. */
function parseLabelledName(name: string): string {
  const part = (label: string): string => new RegExp(`\\b${label} ?= ?([^,]*)`).exec(name)?.[1] ?? "";
  return [`${part("prefix")} ${part("family")}`.trim(), part("given"), part("suffix")].filter(Boolean).join(", ");
}

/** Parses a BibTeX `author` field. A name that is wholly in braces is a group author. */
export function parseBibtexAuthors(value: string): Author[] {
  return splitUnbraced(value.replace(/\s+/g, " "), / and(?= )|(?<!&#?\w{1,8});/).flatMap((written) => {
    const name = fromLatex(written);
    const isBraced = /^\{(?!\\).*\}$/.test(written) && splitUnbraced(written, /[ ,]/).length === 1;
    if (isBraced) return parseAuthor(name).length > 0 ? [toGroupAuthor(name)] : [];
    if (/\bfamily ?=/.test(name)) return parseAuthor(parseLabelledName(name));
    const [, given, family] = /^([^,]+) (\{(?!\\)[^,]* [^,]*\})$/.exec(written.slice(0, 200)) ?? [];
    if (family && splitUnbraced(written, / /).at(-1) === family) return parseAuthor(fromLatex(`${family}, ${given}`));
    const commas = splitUnbraced(written, /,/).length - 1;
    if (commas > 1 && name.includes(" & ")) return parseAuthorList(name, true);
    // Cochrane joins all but the last author with commas.
    return commas > 1 || /\., |^\p{Lu}\.[^,]+, \p{Lu}\.\S* \p{Lu}\p{Ll}|\p{sc=Han}[,，、]/u.test(name)
      ? splitAtCommas(name.replace(/[，、]/g, ","), true).flatMap(parseAuthor)
      : parseAuthor(name.replace(/,$/, ""));
  });
}

/** Splits BibTeX `keywords` fields. A comma inside braces is part of a keyword. */
export function parseBibtexKeywords(values: string[]): string[] {
  return values.flatMap((value) => {
    const isProtected = value.includes("{") && !/[;|]/.test(decodeEntities(value));
    return isProtected
      ? splitUnbraced(value, /,/).map(fromLatex)
      : splitKeywords(fromLatex(value).replace(/\s+/g, " "));
  });
}
