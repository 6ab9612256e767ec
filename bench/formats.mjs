// Writes the fictional works as JSON Lines, RIS or a Web of Science export.
import { closeSync, openSync, writeSync } from "node:fs";
import { capital, word } from "./works.mjs";

const parseNumber = (id) => Number(id.slice(id.lastIndexOf("/") + 2));
const getDoi = (work) => work.doi?.replace("https://doi.org/", "");
const listAuthors = (work) => work.authorships.map(({ author }) => author.display_name.split(" ").reverse().join(", "));

function rebuildAbstract(work) {
  const words = [];
  for (const [text, positions] of Object.entries(work.abstract_inverted_index))
    for (const at of positions) words[at] = text;
  return words.join(" ");
}

/** As in real exports, about seven references in ten have a DOI. */
function wosReference(id) {
  const n = parseNumber(id);
  const cited = `${capital(word(8000 + (n % 99991)))} A, ${1980 + (n % 37)}, J ${word(n % 397).toUpperCase()}, V${1 + (n % 89)}, P${1 + (n % 997)}`;
  return n % 10 < 7 ? `${cited}, DOI 10.5555/cited.${n}` : cited;
}

const formatFields = (pairs, line) =>
  pairs.flatMap(([tag, values]) => [values ?? []].flat().map((value, at) => line(tag, value, at))).join("");

function wosRecord(work) {
  const fields = [
    ["PT", "J"],
    ["AU", listAuthors(work)],
    ["TI", work.title],
    ["SO", work.primary_location.source.display_name.toUpperCase()],
    ["DE", work.keywords.map((keyword) => keyword.display_name).join("; ")],
    ["AB", rebuildAbstract(work)],
    ["C1", work.authorships.map(({ institutions }) => `${institutions[0].display_name}, Leeds, England.`)],
    ["CR", work.referenced_works.map(wosReference)],
    ["TC", work.cited_by_count],
    ["PY", work.publication_year],
    ["DI", getDoi(work)],
    ["UT", `WOS:00000${parseNumber(work.id)}`],
  ];
  return `${formatFields(fields, (tag, value, at) => `${at === 0 ? tag : "  "} ${value}\n`)}ER\n\n`;
}

function risRecord(work) {
  const fields = [
    ["TY", "JOUR"],
    ["AU", listAuthors(work)],
    ["TI", work.title],
    ["T2", work.primary_location.source.display_name],
    ["PY", work.publication_year],
    ["AB", rebuildAbstract(work)],
    ["KW", work.keywords.map((keyword) => keyword.display_name)],
    ["DO", getDoi(work)],
    ["ER", ""],
  ];
  return `${formatFields(fields, (tag, value) => `${tag}  - ${value}\n`)}\n`;
}

const FORMATS = {
  jsonl: { record: (work) => `${JSON.stringify(work)}\n` },
  ris: { record: risRecord },
  wos: { head: "FN Clarivate Analytics Web of Science\nVR 1.0\n", record: wosRecord, foot: "EF\n" },
};

export function writeWorks(path, format, works) {
  const { head = "", record, foot = "" } = FORMATS[format];
  const file = openSync(path, "w");
  writeSync(file, head);
  for (const work of works) writeSync(file, record(work));
  writeSync(file, foot);
  closeSync(file);
}
