/*
 * Ridge regression of the decisions (1 for accepted, −1 for rejected) on the papers' text and citation links. It is
 * solved in its dual form, with one coefficient for each decided paper (Saunders, Gammerman and Vovk 1998). Each step
 * reads the decided papers' terms twice, so the time grows in proportion to the decisions.
 */

import { sequence } from "../common/sparse-rows.js";
import { solve } from "./conjugate-gradients.js";
import { type Features, FeatureVectors } from "./feature-vectors.js";

/** The ridge penalty, λ. */
const PENALTY = 4;
/** The accepted papers' share of the total weight, however few they are. Missing one costs more than reading one. */
const ACCEPTED_SHARE = 3 / 4;
/** The likeness of two papers is the cosine of their texts plus this times the cosine of their links. */
const LINK_WEIGHT = 1 / 2;

export type Regression = {
  /** Each paper's predicted decision. */
  ofPaper: Float64Array;
  /** How much a word adds to its paper's prediction, or takes from it. */
  weighWord: (term: number) => number;
};

/** At least one paper must be accepted, and one rejected. */
export function fitDecisions(
  features: { text: Features; links: Features },
  isAccepted: Uint8Array,
  isRejected: Uint8Array,
): Regression {
  const examples = sequence(isAccepted.length).filter((paper) => isAccepted[paper] || isRejected[paper]);
  const text = new FeatureVectors(features.text, examples);
  const links = new FeatureVectors(features.links, examples);
  const combine = (byText: Float64Array, byLinks: Float64Array): Float64Array =>
    byText.map((value, at) => value + LINK_WEIGHT * byLinks[at]);

  const targets = Float64Array.from(examples, (paper) => (isAccepted[paper] ? 1 : -1));
  const accepted = targets.filter((target) => target > 0).length / examples.length;
  const penalties = targets.map(
    (target) => PENALTY * (target > 0 ? accepted / ACCEPTED_SHARE : (1 - accepted) / (1 - ACCEPTED_SHARE)),
  );
  const coefficients = solve(
    (vector) =>
      combine(text.scoreExamples(vector), links.scoreExamples(vector)).map(
        (value, at) => value + penalties[at] * vector[at],
      ),
    penalties.map((penalty) => 1 + LINK_WEIGHT + penalty),
    targets,
  );
  return {
    ofPaper: combine(text.scorePapers(coefficients), links.scorePapers(coefficients)),
    weighWord: (term) => text.weigh(term),
  };
}
