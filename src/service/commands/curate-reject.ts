import { defineDecision } from "../decide.js";

export default defineDecision("rejected", "rejected_count", {
  name: "curate reject",
  summary: "Reject papers",
  examples: ["b2g curate reject --ids 10.5555/fen.7 W2741809807 --by ana"],
});
