import * as z from "zod";
import { defineQuery, NO_WORKSPACE } from "../pipeline/command.js";
import { PRESENCES } from "../pipeline/context.js";

const RECORDED = ["command", "arguments", "actor", "time", "usage", "resulting corpus_hash", "state and round"];
const OMITTED = ["reads", "previews", "refused and failed calls", "who really ran it: --by is a claim", "the API key"];

export default defineQuery({
  name: "schema plan",
  summary: "Predict which steps a command line would run, without running or opening anything",
  details:
    "active: will run. conditional: depends on data. dormant: this command can never run it. " +
    "skipped: will not run with these flags. Put -- before the command line.",
  examples: ["b2g schema plan -- chain --max-credits 50", "b2g schema plan -- curate accept --ids W1 --by ana"],
  input: z.object({
    command: z
      .array(z.string())
      .min(1)
      .meta({ description: "The command line, after --", value: "COMMAND", positional: true }),
  }),
  output: z.object({
    command: z.string(),
    actor: z.string().nullable(),
    steps: z.array(z.object({ step: z.string(), presence: z.enum(PRESENCES), reason: z.string() })),
    audit: z.object({
      records: z.array(z.string()).describe("What the log would keep of this call"),
      omits: z.array(z.string()).describe("What the log never keeps"),
    }),
  }),
  effects: NO_WORKSPACE,

  async run({ command: words }, { ports, commands }) {
    const request = await ports.agents.parse(words[0] === "b2g" ? words.slice(1) : words);
    const plan = await commands.plan(request);
    const isLogged = plan.steps.some(({ step, presence }) => step === "audit" && presence === "active");
    return {
      ...plan,
      audit: { records: isLogged ? RECORDED : [], omits: OMITTED },
    };
  },
});
