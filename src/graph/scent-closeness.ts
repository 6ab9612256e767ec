import { emphasisOf } from "../domain/terms.js";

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

export type Closeness = {
  /** From 0 to 1. An anchor is compared with the other anchors. */
  ofPaper: Float64Array;
  /** What a term adds to this paper's closeness, on a scale of its own. */
  worth: (term: number, paper: number) => number;
};

/** The other papers count as if there were this many more, so that a handful cannot make a trait look common. */
const UNSEEN_PAPERS = 20;

/** Rounds to a multiple of 2^-30. Sums of such numbers are exact, so the order of import cannot change them. */
export const summable = (value: number): number => value + 2 ** 22 - 2 ** 22;

/**
 * The cosine between each paper and the anchors' profile, with a trait scaled by the root of its inverse document
 * frequency (Salton and Buckley 1988, doi:10.1016/0306-4573(88)90021-0). Linear in the terms, whatever the anchors.
 */
export function closeness({ ofPaper, shift, count, weigh }: Traits, isAnchor: Uint8Array): Closeness {
  const size = ofPaper.length;
  const holders = new Int32Array(count);
  const inAnchors = new Int32Array(count);
  const inOthers = new Int32Array(count);
  const present: number[] = [];
  let anchors = 0;
  for (let paper = 0; paper < size; paper++) {
    const terms = ofPaper[paper];
    const emphasis = isAnchor[paper] ? inAnchors : inOthers;
    anchors += isAnchor[paper];
    for (let at = 0; at < terms.length; at++) {
      const trait = terms[at] >>> shift;
      if (holders[trait]++ === 0) present.push(trait);
      emphasis[trait] += emphasisOf(terms[at]);
    }
  }

  const others = size - anchors + UNSEEN_PAPERS;
  const rarityByHolders = Float64Array.from({ length: size + 1 }, (_, held) => summable(Math.log((size + 1) / held)));
  const rarity = new Float64Array(count);
  const profile = new Float64Array(count);
  let profileSquares = 0;
  for (const trait of present) {
    rarity[trait] = rarityByHolders[Math.min(holders[trait], size)];
    if (inAnchors[trait] === 0) continue;
    const weight = weigh(inAnchors[trait] / anchors, inOthers[trait] / others);
    profile[trait] = rarity[trait] * weight;
    profileSquares += summable(profile[trait] * weight);
  }

  function worth(term: number, paper: number): number {
    const trait = term >>> shift;
    if (!isAnchor[paper]) return profile[trait];
    const elsewhere = inAnchors[trait] - emphasisOf(term);
    return elsewhere > 0 ? rarity[trait] * weigh(elsewhere / anchors, inOthers[trait] / others) : 0;
  }

  const cosines = new Float64Array(size);
  for (let paper = 0; paper < size && profileSquares > 0; paper++) {
    const terms = ofPaper[paper];
    let product = 0;
    let squares = 0;
    for (let at = 0; at < terms.length; at++) {
      const emphasis = emphasisOf(terms[at]);
      product += summable(emphasis * worth(terms[at], paper));
      squares += emphasis * emphasis * rarity[terms[at] >>> shift];
    }
    if (product > 0) cosines[paper] = Math.min(1, product / Math.sqrt(squares * profileSquares));
  }
  return { ofPaper: cosines, worth };
}
