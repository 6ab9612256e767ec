// Finds the numbers of trial and review registries in text.
import { distinct } from "../common/collections.js";

/** For each registry, the prefix of its numbers and the pattern of what follows. */
const REGISTRIES = {
  NCT: "\\d{8}",
  ISRCTN: "\\d{8}",
  ACTRN: "\\d{14}",
  ChiCTR: "(?:[A-Z]{2,5}-)?\\d{8,10}",
  CTRI: "\\d{4}/\\d{2,3}/\\d{6}",
  DRKS: "\\d{8}",
  IRCT: "\\d{8,16}N\\d{1,3}",
  UMIN: "\\d{9}",
  jRCT: "[a-z]?\\d{9,10}",
  KCT: "\\d{7}",
  NTR: "\\d{3,4}",
  PACTR: "\\d{15,16}",
  RBR: "\\d[a-z\\d]{5,7}",
  SLCTR: "\\d{4}/\\d{3}",
  TCTR: "\\d{11}",
  CRD: "42\\d{9,10}",
};

/** The EU's numbers are usually printed without a prefix, and are recognised by their shape. */
const EU_NUMBER = "20\\d\\d-[05]\\d{5}-\\d\\d";

const PREFIXES = new Map(Object.keys(REGISTRIES).map((prefix) => [prefix.toUpperCase(), prefix]));

/** Matches a registry number, without regard to case. JavaScript and DuckDB both accept it. */
export const REGISTRATION_PATTERN = `\\b(?:${[
  ...Object.entries(REGISTRIES).map(([prefix, rest]) => `${prefix}[ :#/-]{0,3}${rest}`),
  `(?:EUCTR|CTIS)?${EU_NUMBER}`,
].join("|")})\\b`;

function normalize(number: string): string {
  const upper = number.toUpperCase();
  const [, prefix] = [...PREFIXES].find(([start]) => upper.startsWith(start)) ?? [];
  if (prefix === undefined) return upper.replace(/^[A-Z]+/, "");
  const rest = upper.slice(prefix.length).replace(/^[ :#/-]+/, "");
  const separator = rest.includes("/") ? "/" : prefix === "RBR" || rest.includes("-") ? "-" : "";
  return prefix + separator + rest;
}

const findInText = (text: string): string[] =>
  (text.match(new RegExp(REGISTRATION_PATTERN, "gi")) ?? []).map(normalize);

/** A report's registry numbers, each in one spelling: those that its source lists, and those in its `text`. */
export function listRegistrations(listed: readonly string[], text: string): string[] {
  const fromSource = listed.flatMap((number) => {
    const known = findInText(number);
    return known.length > 0 ? known : number.trim().toUpperCase();
  });
  return distinct([...fromSource, ...findInText(text)]);
}
