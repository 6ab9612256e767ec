import { defineDecision } from "../decide.js";

export default defineDecision("accepted", "accepted_count", {
  name: "curate accept",
  summary: "Accept papers",
  examples: ["b2g curate accept --ids 10.5555/fen.7 W2741809807 --by ana"],
});
