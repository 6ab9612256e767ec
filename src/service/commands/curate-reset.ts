import { defineDecision } from "../decide.js";

export default defineDecision("candidate", "reset_count", {
  name: "curate reset",
  summary: "Return papers to undecided",
  examples: ["b2g curate reset --ids 10.5555/fen.7 W2741809807 --by ana"],
});
