// Finds reports that may belong to one study: they share a registry number, or are a preprint and its article.
import { distinct, groupBy } from "../../domain/common/collections.js";
import { isPreprint } from "../../domain/duplicates/container.js";
import { listRegistrations } from "../../domain/studies/registrations.js";
import { countStudies } from "../../domain/studies/studies.js";
import type { LibraryReader } from "../ports.js";

export type Suggestion = { kind: "registration" | "preprint"; reason: string; papers: number[] };

async function suggestByRegistration({ studies }: LibraryReader): Promise<Suggestion[]> {
  const mentions = (await studies.findRegistered()).flatMap(({ paper, registryNumbers, text }) =>
    listRegistrations(registryNumbers, text).map((number) => ({ paper, number })),
  );
  return [...groupBy(mentions, ({ number }) => number)].map(([number, alike]) => ({
    kind: "registration",
    reason: `registry number ${number}`,
    papers: alike.map(({ paper }) => paper),
  }));
}

/** Besides the pairs that a source names, those that look like duplicates and of which just one is a preprint. */
async function suggestPreprints({ studies, duplicates, papers }: LibraryReader): Promise<Suggestion[]> {
  const similar = [...(await duplicates.suspected()), ...(await duplicates.keptApart())];
  const keys = distinct(similar.flatMap(({ a, b }) => [a, b]));
  const records = await papers.mergedRecords(keys);
  const preprints = new Set(keys.filter((_, at) => isPreprint(records[at])));
  const pairs = [
    ...(await studies.findVersions()),
    ...similar.filter(({ a, b }) => preprints.has(a) !== preprints.has(b)),
  ];
  return pairs.map(({ a, b }) => ({ kind: "preprint", reason: "a preprint and its article", papers: [a, b] }));
}

/** One suggestion for each set of papers that are not rejected and not yet one study. */
export async function suggestLinks(library: LibraryReader): Promise<Suggestion[]> {
  const rejected = new Set(await library.papers.keys({ status: "rejected" }));
  const links = await library.studies.links();
  const open = [...(await suggestByRegistration(library)), ...(await suggestPreprints(library))]
    .map((one) => ({ ...one, papers: one.papers.filter((paper) => !rejected.has(paper)).sort((a, b) => a - b) }))
    .filter(({ papers }) => papers.length > 1 && countStudies(papers, links) > 1);
  return [...groupBy(open, ({ papers }) => papers.join()).values()].map((same) => ({
    ...same[0],
    reason: distinct(same.map(({ reason }) => reason))
      .sort()
      .join("; "),
  }));
}
