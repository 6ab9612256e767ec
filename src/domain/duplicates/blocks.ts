import { familyName } from "../authors/names.js";
import { sha256 } from "../common/hash.js";
import { fold } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { parseFirstNumber, parsePages } from "./container.js";
import { DATABASE_IDS, toCanonicalJson } from "./content.js";
import { foldWorkTitle } from "./title.js";

const IDENTIFIERS = ["doi", ...DATABASE_IDS] as const;
const TITLE_START = 24;
const TITLE_END = 16;

/**
 * A record's blocking keys. Two records are compared only if they share a key. Besides its identifiers, a record has up
 * to three: the start of the title; the end of the title with the first author; and year, volume and first page, or
 * first author and first page where there is no volume. An error in one field changes at most two of the three. The keys are stored, so changing them needs a migration.
 */
export function computeBlockKeys(record: SourceRecord): string[] {
  const keys = IDENTIFIERS.filter((name) => record[name]).map((name) => `${name}:${record[name]}`);
  // A preprint and its article may have nothing in common but the link between them.
  for (const doi of record.versions ?? []) if (doi !== record.doi) keys.push(`doi:${doi}`);
  const [author] = record.authors;
  if (record.title) {
    const letters = foldWorkTitle(record.title)
      .replace(/^(?:the|an?) /, "")
      .replaceAll(" ", "");
    keys.push(`start:${letters.slice(0, TITLE_START)}`);
    if (author) keys.push(`end:${letters.slice(-TITLE_END)}:${fold(familyName(author)).slice(-4)}`);
  } else if (keys.length === 0) {
    keys.push(`content:${sha256(toCanonicalJson(record))}`);
  }
  const [volume, pages] = [parseFirstNumber(record.volume), parsePages(record)];
  if (volume && pages) keys.push(`place:${record.year}:${volume}:${pages.first}`);
  else if (author && pages && pages.first > 1) keys.push(`page:${pages.first}:${fold(familyName(author)).slice(-4)}`);
  return keys;
}
