import type { PackedLists } from "../common/packed-lists.js";
import { sequence } from "../common/sparse-rows.js";
import { EMPHASIS_MASK } from "../keywords/terms.js";

/** The features by which papers are compared: either their words, or the works that they have citation links with. */
export type PaperFeatures = {
  /** Each paper's terms, packed as by `hashRecordText`: the feature in the high bits, and its emphasis in the low bits. */
  ofPaper: PackedLists;
  /** A term's feature is `term >>> shift`, which is less than `count`. */
  shift: number;
  count: number;
  /** A feature's weight, given its mean emphasis among the known relevant papers and among the other papers. */
  weigh: (amongRelevant: number, amongOthers: number) => number;
};

export type Similarity = {
  /** Each paper's similarity, from 0 to 1. A known relevant paper is compared with the other known relevant papers. */
  ofPaper: Float64Array;
  /** How much a term adds to the paper's similarity. The values are comparable only with each other. */
  contribution: (term: number, paper: number) => number;
};

/** Added to the number of other papers, so that a handful of them cannot make a feature look common. */
const UNSEEN_PAPERS = 20;

/** Weights are multiplied by this and kept as integers. Their sums are then exact, whatever the order of import. */
export const UNITS = 2 ** 22;

/**
 * Two numbers for each feature, stored side by side because reading them from memory is most of the work. The first is
 * how many papers have the feature. The second starts as its total emphasis; `indexRelevantFeatures` replaces that with
 * its index, from 1, among the features of the known relevant papers. All other features get index 0.
 */
type FeatureTable = Int32Array;

/**
 * Numbers the features of the known relevant papers in `table`. Returns the feature and total emphasis at each index.
 */
function indexRelevantFeatures(
  knownRelevant: Uint32Array[],
  shift: number,
  table: FeatureTable,
): { features: number[]; totals: number[] } {
  const [features, totals] = [[0], [0]];
  for (const terms of knownRelevant) {
    for (let at = 0; at < terms.length; at++) {
      const feature = terms[at] >>> shift;
      if (table[2 * feature + 1] === 0) continue;
      features.push(feature);
      totals.push(table[2 * feature + 1]);
      table[2 * feature + 1] = 0;
    }
  }
  for (let slot = 1; slot < table.length; slot += 2) table[slot] = 0;
  for (let index = 1; index < features.length; index++) table[2 * features[index] + 1] = index;
  return { features, totals };
}

// The next two functions loop over every term in the library. A local copy of a constant is faster to read there.

function countFeatures(terms: Int32Array, start: number, end: number, shift: number, table: FeatureTable): void {
  const mask = EMPHASIS_MASK;
  for (let at = start; at < end; at++) {
    const term = terms[at];
    const slot = (term >>> shift) << 1;
    table[slot]++;
    table[slot + 1] += term & mask;
  }
}

function addEmphasis(terms: Uint32Array, shift: number, table: FeatureTable, byIndex: Int32Array): void {
  const mask = EMPHASIS_MASK;
  for (let at = 0; at < terms.length; at++) byIndex[table[((terms[at] >>> shift) << 1) + 1]] += terms[at] & mask;
}

/** The dot product of a paper's vector and the centroid, divided by the length of the paper's vector. */
function project(
  terms: Int32Array,
  start: number,
  end: number,
  shift: number,
  table: FeatureTable,
  rarities: Int32Array,
  centroid: Int32Array,
): number {
  const mask = EMPHASIS_MASK;
  let product = 0;
  let squares = 0;
  for (let at = start; at < end; at++) {
    const term = terms[at];
    const slot = (term >>> shift) << 1;
    const emphasis = term & mask;
    squares += emphasis * emphasis * rarities[table[slot]];
    product += emphasis * centroid[table[slot + 1]];
  }
  return product > 0 ? product / Math.sqrt(squares) : 0;
}

/**
 * The cosine between each paper and the centroid (the weighted mean) of the known relevant papers. Each feature is
 * scaled by the square root of its inverse document frequency (Salton and Buckley 1988,
 * doi:10.1016/0306-4573(88)90021-0). The time is linear in the number of terms, however many papers are known to be
 * relevant.
 */
export function computeSimilarity(
  { ofPaper, shift, count, weigh }: PaperFeatures,
  isKnownRelevant: Uint8Array,
): Similarity {
  const size = ofPaper.length;
  const knownRelevant = Array.from(
    sequence(size).filter((paper) => isKnownRelevant[paper]),
    (paper) => ofPaper.at(paper),
  );
  const table = new Int32Array(2 * count);
  ofPaper.readAll((terms, start, end) => countFeatures(terms, start, end, shift, table));
  const { features, totals } = indexRelevantFeatures(knownRelevant, shift, table);
  const getIndex = (term: number): number => table[2 * (term >>> shift) + 1];
  const inRelevant = new Int32Array(features.length);
  for (const terms of knownRelevant) addEmphasis(terms, shift, table, inRelevant);
  const inOthers = inRelevant.map((emphasis, index) => totals[index] - emphasis);

  // The inverse document frequency for each count of papers. A count can exceed `size`, because a paper can have a
  // feature twice: through a mutual citation, or two words with the same hash.
  const rarities = new Int32Array(2 * size + 1).map(
    (_, paperCount) => UNITS * Math.log((size + 1) / Math.min(paperCount, size)),
  );
  const getRarity = (index: number): number => rarities[table[2 * features[index]]];
  const getWeight = (index: number, without = 0): number =>
    weigh(
      (inRelevant[index] - without) / knownRelevant.length,
      inOthers[index] / (size - knownRelevant.length + UNSEEN_PAPERS),
    );
  const centroid = inRelevant.map((_, index) => (index === 0 ? 0 : getRarity(index) * getWeight(index)));
  const length = Math.sqrt(
    centroid.reduce(
      (sum, contribution, index) => sum + (contribution && Math.ceil(contribution * getWeight(index))),
      0,
    ),
  );

  // Where every paper is a seed, this is asked for every term of the library. So each feature's value is kept for each
  // emphasis, plus 1, with 0 for one that is not computed yet.
  const mask = EMPHASIS_MASK;
  const computed = new Int32Array(mask * features.length);
  function getContributionWithoutSelf(term: number): number {
    const index = getIndex(term);
    const slot = mask * index + (term & mask) - 1;
    computed[slot] ||= 1 + Math.floor(getRarity(index) * getWeight(index, term & mask));
    return computed[slot] - 1;
  }
  const centroidWithoutSelf = new Int32Array(features.length);

  const cosines = new Float64Array(size);
  ofPaper.readAll((terms, start, end, paper) => {
    if (isKnownRelevant[paper])
      for (let at = start; at < end; at++)
        centroidWithoutSelf[getIndex(terms[at])] = getContributionWithoutSelf(terms[at]);
    const compared = isKnownRelevant[paper] ? centroidWithoutSelf : centroid;
    cosines[paper] = project(terms, start, end, shift, table, rarities, compared) / (length || 1);
  });

  return {
    ofPaper: cosines,
    contribution: (term, paper) =>
      isKnownRelevant[paper] ? getContributionWithoutSelf(term) : centroid[getIndex(term)],
  };
}
