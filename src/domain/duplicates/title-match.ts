// Decides whether a work that an index returned for a title is the paper. Nearly any title gets a first hit, and a wrong
// match is worse than none.
import { compareBylines, readByline } from "../authors/byline.js";
import type { SourceRecord } from "../records/record.js";
import { compareTitles, normalizeTitle } from "./title.js";

/** What a paper without an identifier is looked up by. `author` is the first author's name. */
export type TitleQuery = { title: string; author: string; year: number };

/** These carry the title, and often the authors, of the work that they are about. */
const COMPANION_TYPES = ["peer-review", "supplementary-materials"];

export function hasFirstAuthor({ authors }: SourceRecord, name: string): boolean {
  const [own, other] = [readByline([{ name }]), readByline(authors).slice(0, 1)];
  return own.length > 0 && other.length > 0 && compareBylines(own, other) === "same";
}

export function agreesOnTitleAuthorAndYear({ title, author, year }: TitleQuery, work: SourceRecord): boolean {
  if (!work.title || work.year !== year || COMPANION_TYPES.includes(work.type ?? "")) return false;
  const [own, other] = [normalizeTitle(title), normalizeTitle(work.title)];
  return (
    !own.generic && own.notice === other.notice && compareTitles(own, other) === "same" && hasFirstAuthor(work, author)
  );
}
