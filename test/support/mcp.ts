import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { BINARY, CLEAN_ENV } from "./binary.js";

/** Connects the official MCP client to `b2g skill serve` in a review's folder, until the test ends. */
export async function mcpClient(review, ...flags) {
  const client = new Client({ name: "test", version: "0" });
  const args = [BINARY, "skill", "serve", ...flags];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: review.root,
      env: { ...CLEAN_ENV, ...review.env },
    }),
  );
  onTestFinished(() => client.close());
  return client;
}
