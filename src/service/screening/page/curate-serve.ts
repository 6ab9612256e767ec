import * as z from "zod";
import { sha256 } from "../../../domain/common/hash.js";
import { toVoterKey } from "../../../domain/screening/votes.js";
import { defineQuery, READS } from "../../pipeline/command.js";
import { integer, text } from "../../pipeline/flags.js";

/** The range of default ports. It is below the ports that systems give to outgoing connections. */
const PORTS = { first: 20_000, count: 10_000 };

export default defineQuery({
  name: "curate serve",
  summary: "Screen papers in the browser",
  details:
    "Prints the address of the screening page, then serves it on 127.0.0.1 until Ctrl-C. The address holds a token " +
    "that changes at each start. Every action on the page is one command, so the command line works beside it.",
  examples: ["b2g curate serve --by ana", "b2g curate serve --port 8321"],
  input: z.object({
    port: integer(
      "The port, or 0 for any; by default, the same one each time for a workspace and name",
      0,
      65_535,
    ).optional(),
    by: text("NAME", "Who is screening; without it, the page asks each person for a name").optional(),
  }),
  output: z.object({ url: z.string().describe("The page's address, with its token"), by: z.string().nullable() }),
  effects: { ...READS, idempotent: false },

  async run({ port, by }, context) {
    // Open the library once, so that a damaged one fails here and not in the browser.
    await context.read(async () => {});
    const { root, manifest } = context.workspace;
    const setup = { id: sha256(`${root} ${manifest.created_at}`), title: manifest.name, by: by?.trim() ?? null };
    // A browser keeps unsaved votes for one port only, so a restarted server must come back on the same one.
    const number = Number.parseInt(sha256(`${setup.id} ${toVoterKey(setup.by)}`).slice(0, 8), 16);
    const preferredPort = PORTS.first + (number % PORTS.count);
    const server = await context.ports.screeningPage.serve({ workspace: root, setup, port, preferredPort });
    if (port === undefined && server.port !== preferredPort) {
      context.warn(
        `The usual port, ${preferredPort}, is in use, perhaps by another curate serve. This one uses ${server.port}. ` +
          "Votes that a browser has not yet saved are sent only to a server on the port that they were made at.",
      );
    }
    return { url: server.url, by: setup.by };
  },
});
