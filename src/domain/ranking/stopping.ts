/*
 * The hypergeometric stopping test of Callaghan and Müller-Hansen (2020, doi:10.1186/s13643-020-01521-4).
 *
 * With r papers accepted, the recall target τ is missed if at least m = ⌊r / τ⌋ + 1 − r undecided papers are relevant.
 * A window of the last n decisions, k of them acceptances, is treated as n draws from itself and the U undecided
 * papers, of which k + m would then be relevant. Its p is the chance of drawing k or fewer. The test's p is the least
 * over all windows.
 */

export type StoppingTarget = { recall: number; confidence: number };

/** `p` is null while no paper is accepted. */
export type StoppingTest = StoppingTarget & { p: number | null; can_stop: boolean };

/** Keeps rounding errors, as in 1 − 0.95 > 0.05, from deciding a comparison. */
const TOLERANCE = 1e-9;

type LogChoose = (n: number, k: number) => number;

/** Returns the logarithm of the binomial coefficient, for n up to `most`. */
function createLogChoose(most: number): LogChoose {
  const logFactorials = new Float64Array(most + 1);
  for (let n = 2; n <= most; n++) logFactorials[n] = logFactorials[n - 1] + Math.log(n);
  return (n, k) => logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}

/** The chance of `most` or fewer relevant papers in `draws` draws from `size` papers, of which `relevant` are so. */
function hypergeometricCdf(most: number, size: number, relevant: number, draws: number, logChoose: LogChoose): number {
  const [lowest, highest] = [Math.max(0, draws + relevant - size), Math.min(draws, relevant)];
  const logTotal = logChoose(size, draws);
  // Terms shrink away from the mean, so the tail on that side is summed, and only until they no longer count.
  const sumTail = (first: number, step: number): number => {
    let sum = 0;
    for (let found = first; found >= lowest && found <= highest; found += step) {
      const term = Math.exp(logChoose(relevant, found) + logChoose(size - relevant, draws - found) - logTotal);
      sum += term;
      if (term <= sum * Number.EPSILON) break;
    }
    return sum;
  };
  return most < (draws * relevant) / size ? sumTail(most, -1) : 1 - sumTail(most + 1, 1);
}

function computeP(accepted: readonly boolean[], undecided: number, recall: number): number | null {
  const found = accepted.filter(Boolean).length;
  if (found === 0) return null;
  const missed = Math.floor(found / recall + TOLERANCE) + 1 - found;
  if (missed > undecided) return 0;
  const logChoose = createLogChoose(accepted.length + undecided);
  let [least, inWindow] = [1, 0];
  for (let start = accepted.length - 1; start >= 0; start--) {
    if (accepted[start]) inWindow++;
    // One more rejection only lowers p, so a window is tested once the next paper would be an acceptance.
    if (start > 0 && !accepted[start - 1]) continue;
    const draws = accepted.length - start;
    least = Math.min(least, hypergeometricCdf(inWindow, draws + undecided, inWindow + missed, draws, logChoose));
  }
  return least;
}

/** Tests whether screening may stop. `accepted` has one entry for each paper that was read and decided, in order. */
export function testStopping(
  accepted: readonly boolean[],
  undecided: number,
  { recall, confidence }: StoppingTarget,
): StoppingTest {
  const p = computeP(accepted, undecided, recall);
  return { recall, confidence, p, can_stop: p !== null && p < 1 - confidence - TOLERANCE };
}
