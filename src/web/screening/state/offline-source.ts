// The offline page's papers, and the sheet that it saves.
import { distinctBy } from "../../../domain/common/collections.js";
import { compareText, fold } from "../../../domain/common/text.js";
import { formatTags, tagKey } from "../../../domain/studies/tags.js";
import { BOM, csvRow } from "../../../exports/common/csv.js";
import type { ListQuery, OfflineSetup, PagePaper } from "../../../service/screening/page/ports.js";
import type { ChangeLog } from "./change-log.js";
import type { PaperSource } from "./session.js";

const SHEET_COLUMNS = "id title year doi decision reason note stage tags revision screener workspace".split(" ");

const applyLog = ({ papers, stage }: OfflineSetup, log: ChangeLog): PagePaper[] =>
  papers.map((paper) => log.apply({ paper, loadedAt: 0 }, stage));

function matches(paper: PagePaper, { filter, search, tag }: ListQuery): boolean {
  const choice = paper.vote?.choice;
  if (![choice, choice ? "voted" : "open", "all"].includes(filter)) return false;
  if (tag && !paper.tags.map(tagKey).includes(tagKey(tag))) return false;
  if (search.trim() === "") return true;
  const { id, title, abstract, venue, year, doi, authors, keywords } = paper;
  const text = fold([id, title, abstract, venue, year, doi, ...authors, ...keywords].join(" "));
  return fold(search)
    .split(" ")
    .every((word) => text.includes(word));
}

export const createOfflineSource = (setup: OfflineSetup, log: ChangeLog): PaperSource => ({
  async loadQueue(_, limit) {
    const open = applyLog(setup, log).filter(({ vote }) => !vote);
    return { protocol: setup.protocol, papers: open.slice(0, limit), count: open.length, total: setup.papers.length };
  },

  async loadList(query) {
    const papers = applyLog(setup, log);
    const lastVoted = new Map(
      log.unsaved.value.flatMap(({ paper, stage, number }) => (stage ? [[paper, number]] : [])),
    );
    const found = papers
      .filter((paper) => matches(paper, query))
      .sort((a, b) => (lastVoted.get(b.id) ?? 0) - (lastVoted.get(a.id) ?? 0));
    const tags = distinctBy(
      papers.flatMap((paper) => paper.tags),
      tagKey,
    ).sort(compareText);
    const page = found.slice(query.offset, query.offset + query.limit);
    return { protocol: setup.protocol, papers: page, count: found.length, tags };
  },
});

/**
 * The sheet for `curate apply`, with a row for each paper that this person has changed. It leaves out the tags and
 * values that they did not change, which could replace newer ones in the library.
 */
export function formatSheet(setup: OfflineSetup, log: ChangeLog, name: string): string {
  const rows = applyLog(setup, log).flatMap(({ id, title, year, doi, vote, tags, extracted, revision }, at) => {
    const original = setup.papers[at];
    const added = tags.filter((tag) => !original.tags.includes(tag));
    const values = Object.keys(setup.protocol.fields).map((field) =>
      extracted[field] === original.extracted[field] ? "" : extracted[field],
    );
    if (!vote && added.length === 0 && values.every((value) => value === "")) return [];
    const { choice, reason, note, stage = setup.stage } = vote ?? {};
    return csvRow([
      id,
      title,
      year,
      doi,
      choice,
      reason,
      note,
      stage,
      formatTags(added),
      revision,
      name,
      setup.workspace,
      ...values,
    ]);
  });
  return BOM + csvRow([...SHEET_COLUMNS, ...Object.keys(setup.protocol.fields)]) + rows.join("");
}
