import { emphasisOf } from "../keywords/terms.js";

/** What papers can have in common: words, or works that they are linked with. */
export type Traits = {
  /** For each paper, terms as `termsOf` packs them: a trait in the high bits, its emphasis in the low ones. */
  ofPaper: Uint32Array[];
  /** A term's trait is `term >>> shift`, and is below `count`. */
  shift: number;
  count: number;
  /** How much a trait says, from its mean emphasis among the anchors and among the other papers. */
  weigh: (amongAnchors: number, amongOthers: number) => number;
};

export type Similarity = {
  /** From 0 to 1. An anchor is compared with the other anchors. */
  ofPaper: Float64Array;
  /** What a term adds to this paper's closeness, on a scale of its own. */
  worth: (term: number, paper: number) => number;
};

/** The other papers count as if there were this many more, so that a handful cannot make a trait look common. */
const UNSEEN_PAPERS = 20;

/** Weights are whole numbers of these units. Their sums are then exact, so the order of import cannot change them. */
export const UNITS = 2 ** 22;

/**
 * Two numbers for each trait, side by side, since reading them from memory is most of the work: how many papers have
 * it, and at first its total emphasis. `placeTraits` replaces that by its place among the anchors' traits, from 1.
 * Place 0 stands for all the traits that no anchor has.
 */
type Table = Int32Array;

/** Returns the trait at each place, and its total emphasis. */
function placeTraits(anchors: Uint32Array[], shift: number, table: Table): { traits: number[]; totals: number[] } {
  const [traits, totals] = [[0], [0]];
  for (const terms of anchors) {
    for (let at = 0; at < terms.length; at++) {
      const trait = terms[at] >>> shift;
      if (table[2 * trait + 1] === 0) continue;
      traits.push(trait);
      totals.push(table[2 * trait + 1]);
      table[2 * trait + 1] = 0;
    }
  }
  for (let slot = 1; slot < table.length; slot += 2) table[slot] = 0;
  for (let place = 1; place < traits.length; place++) table[2 * traits[place] + 1] = place;
  return { traits, totals };
}

// The next two loops see every term of the library. `| 0` keeps a term a small integer, which is much faster.

function tally(terms: Uint32Array, shift: number, table: Table): void {
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] | 0;
    const slot = (term >>> shift) << 1;
    table[slot]++;
    table[slot + 1] += emphasisOf(term);
  }
}

/** A paper's product with the profile, over its own length. */
function project(terms: Uint32Array, shift: number, table: Table, rarities: Int32Array, profile: Int32Array): number {
  let product = 0;
  let squares = 0;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] | 0;
    const slot = (term >>> shift) << 1;
    const emphasis = emphasisOf(term);
    squares += emphasis * emphasis * rarities[table[slot]];
    product += emphasis * profile[table[slot + 1]];
  }
  return product > 0 ? product / Math.sqrt(squares) : 0;
}

/**
 * The cosine between each paper and the anchors' profile, with a trait scaled by the root of its inverse document
 * frequency (Salton and Buckley 1988, doi:10.1016/0306-4573(88)90021-0). Linear in the terms, whatever the anchors.
 */
export function computeSimilarity({ ofPaper, shift, count, weigh }: Traits, isAnchor: Uint8Array): Similarity {
  const size = ofPaper.length;
  const anchors = ofPaper.filter((_, paper) => isAnchor[paper]);
  const table = new Int32Array(2 * count);
  for (const terms of ofPaper) tally(terms, shift, table);
  const { traits, totals } = placeTraits(anchors, shift, table);
  const placeOf = (term: number): number => table[2 * (term >>> shift) + 1];
  const inAnchors = new Int32Array(traits.length);
  for (const terms of anchors) for (const term of terms) inAnchors[placeOf(term)] += emphasisOf(term);
  const inOthers = inAnchors.map((emphasis, place) => totals[place] - emphasis);

  // A paper can have a trait twice: through a mutual citation, or two words that collide.
  const rarities = new Int32Array(2 * size + 1).map((_, held) => UNITS * Math.log((size + 1) / Math.min(held, size)));
  const rarityAt = (place: number): number => rarities[table[2 * traits[place]]];
  const weightAt = (place: number, without = 0): number =>
    weigh((inAnchors[place] - without) / anchors.length, inOthers[place] / (size - anchors.length + UNSEEN_PAPERS));
  const profile = inAnchors.map((_, place) => (place === 0 ? 0 : rarityAt(place) * weightAt(place)));
  const length = Math.sqrt(
    profile.reduce((sum, worth, place) => sum + (worth && Math.ceil(worth * weightAt(place))), 0),
  );

  const worthToAnchor = (term: number): number =>
    Math.floor(rarityAt(placeOf(term)) * weightAt(placeOf(term), emphasisOf(term)));
  const ownProfile = new Int32Array(traits.length);

  function cosine(paper: number): number {
    const terms = ofPaper[paper];
    if (isAnchor[paper])
      for (let at = 0; at < terms.length; at++) ownProfile[placeOf(terms[at])] = worthToAnchor(terms[at]);
    return project(terms, shift, table, rarities, isAnchor[paper] ? ownProfile : profile) / (length || 1);
  }

  return {
    ofPaper: new Float64Array(size).map((_, paper) => cosine(paper)),
    worth: (term, paper) => (isAnchor[paper] ? worthToAnchor(term) : profile[placeOf(term)]),
  };
}
