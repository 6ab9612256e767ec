import { getAnalysis } from "../../../src/domain/analyses/index.js";
import { computeRowStarts } from "../../../src/domain/common/sparse-rows.js";

export const repeat = (count, paper) => Array.from({ length: count }, () => paper);
export const pick = (rows, key) => rows.map((row) => row[key]);

const toRows = (lists, names) => ({
  start: computeRowStarts(Int32Array.from(lists, ({ length }) => length)),
  items: Int32Array.from(lists.flat(), (name) => names.indexOf(name)),
});

export function toItems(lists) {
  const names = [...new Set(lists.flat())].sort();
  return { names, ofPapers: toRows(lists, names) };
}

/** Papers named by letters, from arcs such as `AC`, in which C cites A. */
export const citing = (...arcs) =>
  [...new Set(arcs.join(""))]
    .sort()
    .map((id) => ({ id, cites: arcs.filter((arc) => arc[1] === id).map((arc) => arc[0]) }));

/** Runs an analysis on papers given by their fields. A cited work whose id starts with a number is from that year. */
export function analyse(name, papers, options) {
  const listField = (field) => papers.map((paper) => paper[field] ?? []);
  const ids = papers.map(({ id }, at) => id ?? `paper ${at}`);
  const works = toItems(listField("cites"));
  const unnamed = { title: null, doi: null, source_id: null };
  const years = Int32Array.from(works.names, (id) => Number.parseInt(id, 10) || 0);
  const data = {
    ...Object.fromEntries(
      ["authors", "sources", "institutions", "countries", "keywords", "authorKeywords", "indexTerms"].map((field) => [
        field,
        toItems(listField(field)),
      ]),
    ),
    papers: papers.map(({ year = null, citations = null }, at) => ({
      ...unnamed,
      id: ids[at],
      year,
      cited_by_count: citations,
    })),
    references: {
      workCount: works.names.length,
      ofPapers: works.ofPapers,
      citedPapers: toRows(
        listField("cites").map((cites) => cites.filter((id) => ids.includes(id))),
        ids,
      ),
    },
    citedWorks: {
      years,
      describe: (work) => ({ ...unnamed, id: works.names[work], year: years[work], author: null, venue: null }),
    },
    firstAuthors: papers.map(() => null),
    types: papers.map(() => null),
    authorNames: papers.map(() => []),
    correspondingCountries: papers.map(({ corresponding = null }) => corresponding),
  };
  return getAnalysis(name).run(data, { limit: Infinity, ...options });
}
