import * as z from "zod";
import { defineQuery, NO_WORKSPACE } from "../pipeline/command.js";

export default defineQuery({
  name: "skill serve",
  summary: "Serve the commands as MCP tools on standard input and output",
  details:
    "The tool for read top is read_top, and it returns the same envelope. --workspace sets the workspace for calls " +
    "that name none. The library is not held between calls.",
  examples: ["b2g skill serve --workspace my-review"],
  input: z.object({}),
  output: z.object({}),
  effects: NO_WORKSPACE,

  async run(_, { ports }) {
    await ports.agents.serve();
    return {};
  },
});
