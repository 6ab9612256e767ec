import { expect } from "vitest";
import { quickReview } from "./in-process.js";
import { range, work } from "./works.js";

export const TWO_SCREENERS = "screeners: {screening: 2, fulltext: 2}\nreasons: [Wrong habitat, No control site]\n";

/** A review of the papers `W1` to `W<papers>`, with short ways to vote and to look at the result. */
export async function teamReview(papers, protocol = TWO_SCREENERS) {
  const review = await quickReview(range(1, papers).map((number) => work(number, { year: 1900 + 3 * number })));
  const toInput = (by, numbers, flags) => ({ ids: [numbers].flat().map((number) => `W${number}`), by, ...flags });
  const decide = (verb) => (by, numbers, flags) => review.data(`curate ${verb}`, toInput(by, numbers, flags));
  const team = Object.assign(review, {
    accept: decide("accept"),
    reject: decide("reject"),
    maybe: decide("maybe"),
    reset: decide("reset"),
    /** The whole envelope, for a call that may fail or warn. */
    attempt: (verb, by, numbers, flags) => review.call(`curate ${verb}`, toInput(by, numbers, flags)),
    setProtocol: (yaml) => review.data("curate protocol", { file: review.put("protocol.yaml", yaml) }),
    /** Such as `accepted`, or `accepted at fulltext` at a later stage. */
    async status(number) {
      const { curation_status, stage } = await review.data("read show", { id: `W${number}` });
      return (stage ?? "screening") === "screening" ? curation_status : `${curation_status} at ${stage}`;
    },
    /** The kinds of the paper's open conflicts. */
    async conflicts(number) {
      const { conflicts } = await review.data("read conflicts");
      return conflicts.filter(({ title }) => title === `Fen study ${number}`).map(({ kind }) => kind);
    },
    /** The numbers of the papers that `--where` selects. */
    async where(where) {
      const { papers } = await review.data("read list", { where, fields: ["source_id"], sort: "year" });
      return papers.map(({ source_id }) => Number(source_id.slice(1))).reverse();
    },
    expectSound: async () => expect((await review.call("validate")).error).toBeNull(),
  });
  if (protocol) await team.setProtocol(protocol);
  return team;
}
