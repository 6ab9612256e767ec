// The MCP server behind `b2g skill serve`. It offers each command as a tool, over standard input and output.
import {
  type CallToolResult,
  fromJsonSchema,
  type jsonSchemaValidator,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { loadCatalog } from "../service/catalog.js";
import type { CommandEntry } from "../service/pipeline/help.js";
import type { Progress } from "../service/pipeline/ports.js";
import { runCommand, SERVERS } from "../service/run.js";
import { cutToFit, MOST_RESULT_BYTES } from "./mcp-results.js";
import { describeTool, INSTRUCTIONS } from "./mcp-tools.js";
import type { ServerOptions } from "./options.js";

const PROGRESS_MS = 200;

/** Turns off the MCP library's validation. The pipeline validates, so bad input gets the usual error envelope. */
const NO_VALIDATION = {
  getValidator: () => (data: unknown) => ({ valid: true, data, errorMessage: undefined }),
} as jsonSchemaValidator;

/** Sends progress notifications. MCP needs a rising number and each phase restarts at 0, so it counts the messages. */
function createProgressReporter({ mcpReq }: ServerContext): (update: Progress) => void {
  const progressToken = mcpReq._meta?.progressToken;
  let [progress, sentAt] = [0, 0];
  return ({ label, done, total }) => {
    if (progressToken === undefined || Date.now() - sentAt < PROGRESS_MS) return;
    sentAt = Date.now();
    const message = `${label}: ${done}${total === undefined ? "" : ` of ${total}`}`;
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } })
      .catch(() => {});
  };
}

async function callTool(
  { name: command, flags }: CommandEntry,
  given: Record<string, unknown>,
  request: ServerContext,
  options: ServerOptions,
): Promise<CallToolResult> {
  // Some clients send null for each input that they leave out.
  const { workspace = options.workspace, ...input } = Object.fromEntries(
    Object.entries(given).filter(([, value]) => value !== null),
  );
  const signal = AbortSignal.any([options.signal, request.mcpReq.signal]);
  const ports = await options.createPorts({ signal, onProgress: createProgressReporter(request) });
  const pages = flags.some(({ key }) => key === "max_bytes");
  const whole = await runCommand(
    {
      command,
      input: pages ? { max_bytes: MOST_RESULT_BYTES, ...input } : input,
      workspace: workspace === undefined ? undefined : String(workspace),
    },
    ports,
  );
  const envelope = pages ? whole : cutToFit(whole);
  return {
    content: [{ type: "text", text: JSON.stringify(envelope) }],
    structuredContent: envelope,
    isError: !envelope.ok,
  };
}

function createServer(commands: CommandEntry[], options: ServerOptions): McpServer {
  const server = new McpServer({ name: "bib2graph", version: options.version }, { instructions: INSTRUCTIONS });
  for (const command of commands) {
    const { inputSchema, ...tool } = describeTool(command);
    server.registerTool(
      command.name.replace(" ", "_"),
      { ...tool, inputSchema: fromJsonSchema<Record<string, unknown>>(inputSchema, NO_VALIDATION) },
      (input, request) => callTool(command, input, request, options),
    );
  }
  return server;
}

/** Serves until standard input ends or the process is interrupted. */
export async function serveMcp(options: ServerOptions): Promise<void> {
  const commands = (await loadCatalog()).commands.filter(({ name }) => !SERVERS.includes(name));
  const connection = serveStdio(() => createServer(commands, options));
  await new Promise((end) => {
    process.stdin.once("close", end).once("end", end);
    options.signal.addEventListener("abort", end);
  });
  await connection.close();
}
