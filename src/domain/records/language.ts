import { iso6392 } from "iso-639-2";
import { findNearest } from "../common/suggestion.js";
import { fold } from "../common/text.js";

// The names come from a package and not from `Intl.DisplayNames`, whose names change between Node releases.

/**
 * Each entry is a two-letter code, then spellings that ISO 639-2 lacks: native and informal names, BibTeX's babel
 * names and withdrawn codes. The withdrawn `sh` has no one successor.
 */
const ALIASES = `az azeri; be byelorussian; de deutsch ngerman austrian naustrian; el greek;
  en american british anglais englisch ingles 英文; es espanol; fa farsi; fr francais; he iw; hr scr; id in; it italiano;
  jv jw; km khmer; nl nederlands; no bokmal nynorsk; pt portugues brazilian; ro mo rumanian; sh;
  sl slovene; sr scc; tl fil filipino; yi ji; zh mandarin 中文`;

/** Normalizes a name and drops a qualifier in brackets, as in `Spanish (Latin America)`. */
const toKey = (name: string): string => fold(name.split("(", 1)[0]);

function buildCodeTable(): Map<string, string> {
  const codes = new Map<string, string>();
  for (const { iso6391, iso6392B, iso6392T = iso6392B, name } of iso6392) {
    if (iso6391 === undefined) continue;
    // Databases rarely distinguish the two written forms of Norwegian, so both count as `no`.
    const code = iso6391 === "nb" || iso6391 === "nn" ? "no" : iso6391;
    for (const spelling of [iso6391, iso6392B, iso6392T, ...name.split(";")]) codes.set(toKey(spelling), code);
  }
  for (const entry of ALIASES.split(";")) {
    const spellings = entry.trim().split(" ");
    for (const spelling of spellings) codes.set(spelling, spellings[0]);
  }
  // In an export, `NA` is a missing value and not Nauruan.
  codes.delete("na");
  return codes;
}

const CODES = buildCodeTable();

/** The ISO 639-1 code for a language name, an ISO 639 code or a tag such as `pt-BR`. Of several, the first is read. */
export function parseLanguage(text: string): string | undefined {
  const first = text.split(/[;,|/]/, 1)[0].trim();
  const words = fold(first).split(" ");
  if (/^[a-z]{2,3}(?:[-_]|$)/i.test(first)) return CODES.get(words[0]);
  // In a longer name such as `Swiss German`, the last known word decides. Short words could be mistaken for codes.
  const name = words.findLast((word) => word.length > 3 && CODES.has(word));
  return CODES.get(toKey(first)) ?? CODES.get(name ?? "");
}

const isRegion = (code: string): boolean =>
  /^[a-z]{2}$/.test(code) &&
  new Intl.DisplayNames("en", { type: "region", fallback: "none" }).of(code.toUpperCase()) !== undefined;

/**
 * The language that an unknown word probably meant, as `ja (Japanese)`. The usual slips are the start of the English
 * name (`sp`), a country's code (`jp`) and a misspelt name.
 */
export function suggestLanguage(word: string): string | undefined {
  const key = toKey(word);
  const languages = iso6392.flatMap(({ iso6391: code, name }) => (code ? { code, name: name.split(/[;,]/)[0] } : []));
  const startingSo = languages.filter(({ name }) => toKey(name).startsWith(key));
  const ofCountry = isRegion(key) ? new Intl.Locale(`und-${key}`).maximize().language : undefined;
  const misspelt = findNearest(
    key,
    [...CODES.keys()].filter(({ length }) => length > 3),
  );
  const code = ofCountry ?? (startingSo.length === 1 ? startingSo[0].code : CODES.get(misspelt ?? ""));
  const language = languages.find((one) => one.code === code);
  return language && `${language.code} (${language.name})`;
}

/** The end of an error message about an unknown language. */
export function adviseOnLanguage(text: string): string {
  const meant = suggestLanguage(text);
  return meant ? `Did you mean ${meant}?` : "Give a code such as en, or a name such as Spanish.";
}
