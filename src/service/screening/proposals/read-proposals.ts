import * as z from "zod";
import { usageError } from "../../../domain/common/errors.js";
import { compareText, formatNumber } from "../../../domain/common/text.js";
import { STAGES } from "../../../domain/records/decision.js";
import { collectByPaper, computeKappa, isUnanimous, PROPOSAL_STATUSES } from "../../../domain/screening/proposal.js";
import { defineListing, READS } from "../../pipeline/command.js";
import { integer, limit, limitToNumber, text, texts } from "../../pipeline/flags.js";
import { truncatedIf, truncation } from "../../pipeline/truncation.js";
import type { LibraryReader } from "../../ports.js";
import { paperHeading, readHeadings } from "../headings.js";
import type { Proposal } from "../ports.js";
import {
  checkProposedDecisions,
  disagreement,
  findDisagreements,
  pickProposals,
  proposedStatus,
  readProposedDecisions,
} from "./proposals.js";

const optionalText = z.string().nullable();

const input = z.object({
  proposal: text("ID", "Show the decisions of this proposal").optional(),
  compare: texts("ID", "Measure how far two or more proposals agree, and list where they do not").optional(),
  limit: limit("At most this many proposals, decisions or disagreements").default(50),
  offset: integer("Skip this many first").default(0),
});

const output = z.object({
  proposals: z.array(
    z.object({
      id: z.string(),
      status: z.enum(PROPOSAL_STATUSES),
      command: z.string(),
      proposed_by: optionalText,
      proposed_at: z.string(),
      decisions: z.int(),
      accept: z.int(),
      reject: z.int(),
      reset: z.int(),
      stale: z.boolean().describe("Pending, but one of its papers has changed since"),
      settled_by: optionalText.describe("Who approved or denied it"),
      settled_at: optionalText,
    }),
  ),
  decisions: z
    .array(
      paperHeading.extend({
        status: proposedStatus,
        by: optionalText.describe("Whose vote it is, where that is known"),
        stage: z.enum(STAGES),
        reason: optionalText,
        note: optionalText,
        stale: z.boolean(),
      }),
    )
    .optional(),
  agreement: z
    .object({
      papers: z.int().describe("Papers that every proposal decides"),
      agreed: z.int(),
      unshared: z.int().describe("Papers that only some decide"),
      kappa: z
        .number()
        .nullable()
        .describe("Cohen's; for more than two proposals, the mean of all pairs. Null where undefined"),
      disagreements: z.array(disagreement),
    })
    .optional(),
  count: z.int().describe("How many proposals, decisions or disagreements there are, before --limit and --offset"),
  ...truncation,
  next_offset: z.int().nullable(),
});
type Output = z.output<typeof output>;
type ProposalList = Omit<Output, keyof typeof truncation | "next_offset">;
type Page = <Item>(items: readonly Item[]) => Item[];

const markIfStale = (proposal: Proposal, decisions: readonly { stale: boolean }[]): Output["proposals"][number] => ({
  ...proposal,
  stale: proposal.status === "pending" && decisions.some(({ stale }) => stale),
});

async function listProposals(library: LibraryReader, all: Proposal[], page: Page): Promise<ProposalList> {
  const pendingFirst = all.toSorted((a, b) => Number(b.status === "pending") - Number(a.status === "pending"));
  const proposals: Output["proposals"] = [];
  for (const proposal of page(pendingFirst))
    proposals.push(
      markIfStale(proposal, proposal.status === "pending" ? await checkProposedDecisions(library, proposal.id) : []),
    );
  return { proposals, count: all.length };
}

async function showProposal(library: LibraryReader, proposal: Proposal, page: Page): Promise<ProposalList> {
  const isPending = proposal.status === "pending";
  const decisions = (await checkProposedDecisions(library, proposal.id)).sort((a, b) => compareText(a.id, b.id));
  const shown = page(isPending ? decisions.toSorted((a, b) => Number(b.stale) - Number(a.stale)) : decisions);
  const getHeading = await readHeadings(library, shown);
  return {
    proposals: [markIfStale(proposal, decisions)],
    decisions: shown.map(({ id, status, stage, reason, note, stale, voter }) => {
      return { ...getHeading(id), status, by: voter, stage, reason, note, stale: isPending && stale };
    }),
    count: decisions.length,
  };
}

async function compareProposals(library: LibraryReader, proposals: Proposal[], page: Page): Promise<ProposalList> {
  if (proposals.length < 2)
    throw usageError("--compare needs two different proposals or more.", { fix: ["read", "proposals"] });
  const decisions = await readProposedDecisions(library, proposals);
  const papers = collectByPaper(decisions);
  const shared = papers.filter((paper) => !paper.decisions.includes(undefined));
  const disputed = shared.filter((paper) => !isUnanimous(paper));
  return {
    proposals: proposals.map((proposal, at) => markIfStale(proposal, decisions[at])),
    agreement: {
      papers: shared.length,
      agreed: shared.length - disputed.length,
      unshared: papers.length - shared.length,
      kappa: computeKappa(shared.map((paper) => paper.decisions.filter((one) => one !== undefined))),
      disagreements: await findDisagreements(library, proposals, page(disputed)),
    },
    count: disputed.length,
  };
}

export default defineListing({
  name: "read proposals",
  summary: "List proposals, show one, or compare several",
  details: "Pending proposals come first, and within a proposal the decisions that are stale.",
  examples: [
    "b2g read proposals",
    "b2g read proposals --proposal p4-1c9e07 --offset 50",
    "b2g read proposals --compare p4-1c9e07 p5-b2d410",
  ],
  input,
  output,
  effects: READS,
  listing: {
    lists: ({ proposal, compare }) => [compare ? "agreement.disagreements" : proposal ? "decisions" : "proposals"],
    offset: "own",
  },

  check({ proposal, compare }) {
    if (proposal && compare)
      throw usageError("--proposal and --compare exclude each other. Give one.", {
        fix: ["read", "proposals", "--help"],
      });
  },

  async run({ proposal, compare, limit, offset }, context) {
    const end = offset + limitToNumber(limit);
    const page: Page = (items) => items.slice(offset, end);
    const listing = await context.read(async (library) => {
      const all = await library.screening.proposals();
      if (compare) return compareProposals(library, pickProposals(all, compare), page);
      return proposal
        ? showProposal(library, pickProposals(all, [proposal])[0], page)
        : listProposals(library, all, page);
    });
    const truncated = end < listing.count;
    if (truncated)
      context.warn(
        `The list stops at ${formatNumber(end)} of ${formatNumber(listing.count)}. --offset ${end} lists the next ones, and --limit all lists them all.`,
      );
    return { ...listing, ...truncatedIf(truncated), next_offset: truncated ? end : null };
  },
});
