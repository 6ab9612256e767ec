// How far screeners agree.
import { distinctBy, groupBy, sumBy } from "../common/collections.js";
import { compareText } from "../common/text.js";
import { type StoredVote, toVoterKey } from "./votes.js";

export type Agreement = { papers: number; percent: number; kappa: number | null };

/**
 * Cohen's kappa (1960, doi:10.1177/001316446002000104): (observed − chance) / (1 − chance), where chance sums, over
 * the categories, the product of the two raters' shares. Returns `null` if the chance agreement is 1.
 */
export function cohensKappa(pairs: readonly (readonly [string, string])[]): number | null {
  const [first, second] = [0, 1].map((rater) => groupBy(pairs, (pair) => pair[rater]));
  const total = pairs.length ** 2;
  const observed = pairs.filter(([a, b]) => a === b).length * pairs.length;
  const chance = sumBy(first, ([category, rated]) => rated.length * (second.get(category)?.length ?? 0));
  return chance === total ? null : (observed - chance) / (total - chance);
}

type FirstVote = { person: string; choice: string };

/** The mean of Cohen's kappa over all pairs of people, weighted by the number of papers that a pair shares. */
function averageKappa(papers: readonly FirstVote[][]): number | null {
  const pairs = papers.flatMap((votes) => votes.flatMap((a, at) => votes.slice(at + 1).map((b) => [a, b])));
  const kappas = [...groupBy(pairs, ([a, b]) => JSON.stringify([a.person, b.person]))]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, shared]) => {
      const kappa = cohensKappa(shared.map(([a, b]) => [a.choice, b.choice]));
      return kappa === null ? [] : { kappa, weight: shared.length };
    });
  const total = sumBy(kappas, ({ weight }) => weight);
  return total === 0 ? null : sumBy(kappas, ({ kappa, weight }) => kappa * (weight / total));
}

/**
 * Measures agreement on the papers that two or more people voted on, from all of a stage's votes, oldest first. Only
 * each person's first vote counts, void or not, so that settling conflicts does not raise it.
 */
export function measureAgreement(votes: readonly StoredVote[]): Agreement | null {
  const named = votes.filter(({ voter }) => voter !== null);
  const papers = [...groupBy(named, ({ paper }) => paper).values()]
    .map((cast) => cast.map(({ voter, choice }) => ({ person: toVoterKey(voter), choice })))
    .map((cast) => distinctBy(cast, ({ person }) => person).sort((a, b) => compareText(a.person, b.person)))
    .filter((first) => first.length > 1);
  if (papers.length === 0) return null;
  const agreed = papers.filter((first) => first.every(({ choice }) => choice === first[0].choice)).length;
  return { papers: papers.length, percent: (100 * agreed) / papers.length, kappa: averageKappa(papers) };
}
