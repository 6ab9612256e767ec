import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BINARY, data, ENV, launch } from "./template.mjs";

const WRITERS = 10;
const READS = [["status"], ["read", "list"], ["read", "prisma"], ["read", "top"], ["validate"]];

/** Runs twenty processes and twenty MCP calls on one library at once, and checks that no decision is lost. */
export async function runConcurrently({ createCopy, ids }) {
  const root = createCopy()();
  const client = new Client({ name: "stress", version: "0" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BINARY, "skill", "serve"], cwd: root, env: ENV }),
  );
  const byProcess = async (args) => (await launch(root, args).ended)[0];
  const byTool = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent.exit_code;

  const decided = ids.slice(60, 60 + 2 * WRITERS);
  const codes = await Promise.all(
    Array.from({ length: WRITERS }, (_, at) => [
      byProcess(["curate", "reject", "--ids", decided[at]]),
      byProcess(READS[at % READS.length]),
      byTool("curate_reject", { ids: [decided[WRITERS + at]] }),
      byTool(READS[at % READS.length].join("_"), {}),
    ]).flat(),
  ).finally(() => client.close());

  assert.deepEqual(
    codes,
    codes.map(() => 0),
  );
  assert.deepEqual(
    (await data(root, "read list", { status: "rejected" })).papers.map(({ id }) => id),
    decided,
  );
  await data(root, "validate");
  return `${codes.length} calls at once, half of them over MCP: all succeeded, and all ${decided.length} decisions were kept.`;
}
