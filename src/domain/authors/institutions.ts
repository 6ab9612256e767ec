// Builds the key under which the spellings of an institution's name count as one institution.
import { cacheRecent } from "../common/collections.js";
import { fold } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { nameKey } from "./names.js";

// Web of Science's abbreviations, each with a pattern for the words that it stands for in any language.
const ABBREVIATIONS = Object.entries({
  univ: "univers.*|uniwersytet",
  inst: "in?stitu[tu].*|ist",
  natl: "nat|nacl|na[tcz]ional(?:e|es)?|naz",
  int: "interna[tcz]ional.*|intl",
  acad: "ac?cadem.*",
  coll: "college",
  sch: "school",
  ctr: "cent(?:er|re|ro|ral)?s?",
  lab: "labs|laborato.*",
  hosp: "hospitals?",
  hop: "hopital",
  osped: "ospedale",
  clin: "clinic.*",
  med: "medic(?:al|ine|ina)",
  hlth: "health",
  res: "research",
  sci: "scien(?:ces?|tific)",
  technol: "tech|tech?nolog.*|tecnol|techni(?:cal|sche|que)",
  polytech: "polytechn.*",
  politecn: "politecni.*",
  engn: "engineering|eng",
  agr: "agric(?:ultur.*)?",
  appl: "applied",
  adv: "advanced",
  phys: "physic(?:s|al)",
  chem: "chemi(?:stry|cal)",
  biol: "biolog.*",
  math: "mathemati.*",
  mat: "materials?",
  elect: "electr(?:ic|onic)(?:s|al)?",
  informat: "informati(?:on|cs)",
  telecommun: "telecommunications?",
  aeronaut: "aeronauti.*",
  astronaut: "astronauti.*",
  environm: "environment.*",
  econ: "economics?",
  educ: "education",
  ind: "industr.*",
  def: "defen[cs]e",
  dev: "development",
  canc: "cancer",
  vet: "veterinary",
  gen: "general",
  mem: "memorial",
  publ: "public",
  fed: "federale?",
  catolica: "catol",
  autonoma: "auton",
  minist: "minist[re].*",
  agcy: "agency",
  fdn: "foundation|fondazione|fundacion",
  assoc: "association",
  org: "organi[sz]ation",
  syst: "systems?",
  calif: "california",
  penn: "pennsylvania",
  st: "saint",
  mt: "mount",
  n: "north",
  s: "south",
  e: "east",
  w: "west",
  no: "northern",
  so: "southern",
});
/** Each abbreviation has one group, so the group that matched is its position. */
const FULL_WORD = new RegExp(`^(?:${ABBREVIATIONS.map(([, words]) => `(${words})`).join("|")})$`);

/** Words that databases leave out: articles, prepositions, and a company's legal form. */
const OPTIONAL_WORD =
  /^(?:the|of|and|for|at|in|de|del|della|degli|studi|di|da|do|du|des|la|et|y|und|fur|zu|inc|ltd|llc|co|corp|corporation|gmbh|plc)$/;
const ACRONYM_IN_BRACKETS = /\s\(\p{Lu}[\p{L}&-]*\p{Lu}\)/gu;

const DEPARTMENT =
  /^(?:dep(?:t|art\S*)|dipartimento|div(?:ision)?|fac(?:ul\S*)?|sect(?:ion)?|unit|program(?:me)?|chair|(?:grad(?:uate)? )?sch)\b|\bdep(?:t|artment)$/;
/** Words that show a name to be more than a department of some other body. */
const INDEPENDENT = /\b(?:univ|inst|hosp|coll|acad|minist|natl|veterans|vet affairs|us|state)\b/;

function abbreviate(word: string): string {
  const groups = FULL_WORD.exec(word);
  return groups ? ABBREVIATIONS[groups.indexOf(word, 1) - 1][0] : word;
}

/**
 * The name without case, accents and punctuation, abbreviated as Web of Science does it. The order of the words is
 * kept, because the University of Washington is not Washington University.
 */
export function institutionKey(name: string): string {
  const words = fold(name.replace(ACRONYM_IN_BRACKETS, "").replace(/['’]/g, "")).split(" ");
  const kept = words.filter((word) => !OPTIONAL_WORD.test(word));
  return (kept.length > 0 ? kept : words).map(abbreviate).join(" ");
}

const getInstitutionKey = cacheRecent(institutionKey);

/**
 * The `institutionKey` of each of a record's institutions. It is empty for a department or for one of the record's
 * authors, which is what an address leaves where it names no institution.
 */
export function listInstitutionKeys({ institutions, authors }: SourceRecord): string[] {
  let people: Set<string> | undefined;
  return institutions.map(({ name, id, ror }) => {
    const key = getInstitutionKey(name);
    if (id || ror || INDEPENDENT.test(key)) return key;
    // A company may be listed as an author too, but not in the form `Orlu, Petra` or `Orlu P.`
    people ??= new Set(authors.filter(({ name, group }) => !group && /[,.]/.test(name)).map(nameKey));
    return DEPARTMENT.test(key) || people.has(nameKey({ name })) ? "" : key;
  });
}
