import * as z from "zod";
import { sumBy } from "../../../domain/common/collections.js";
import { defineChange, WRITES } from "../../pipeline/command.js";
import type { Proposal } from "../ports.js";
import { closeProposalsInput, disagreement, readPendingProposals } from "./proposals.js";

const output = z.object({
  proposals: z.array(z.string()),
  decisions: z.int().describe("How many proposed decisions were denied"),
  conflicts: z.array(disagreement).describe("Always empty, since nothing is applied"),
});

const report = (proposals: Proposal[]): z.output<typeof output> => ({
  proposals: proposals.map(({ id }) => id),
  decisions: sumBy(proposals, ({ decisions }) => decisions),
  conflicts: [],
});

export default defineChange({
  name: "curate deny",
  summary: "Turn proposals down",
  details: "No paper changes. The proposal stays on record, and can no longer be approved.",
  examples: ["b2g curate deny --proposal p4-1c9e07 --by ana"],
  input: closeProposalsInput,
  output,
  effects: WRITES,
  preview: ({ proposal }, context) => context.read((library) => readPendingProposals(library, proposal).then(report)),

  async execute({ proposal, by }, _, { library, runInfo }) {
    const denied = report(await readPendingProposals(library, proposal));
    await library.screening.closeProposals(denied.proposals, "denied", by, runInfo);
    return denied;
  },
});
