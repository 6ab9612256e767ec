/** Parts of the JSON output that several network commands share. */

import * as z from "zod";
import { NETWORK_KINDS, type NetworkKind } from "../../domain/networks/network.js";
import { SCOPES, type Scope } from "../../domain/records/paper.js";
import type { LibraryReader } from "../ports.js";

export const networkKind = z.enum(NETWORK_KINDS);

export const pruned = z
  .object({
    nodes_total: z.int(),
    edges_total: z.int(),
    links_per_node: z.int().nullable().describe("null if only nodes were dropped"),
  })
  .nullable()
  .describe("The size before --max-nodes and --max-edges cut it; null if they did not");

export const rankedNode = z.object({
  id: z.string(),
  title: z.string().describe("The name, for a node that is no paper or cited work"),
  year: z.int().optional(),
  degree_centrality: z.number().describe("The share of the other nodes that it is linked to"),
  strength: z.number().describe("The sum of its links' weights"),
  occurrences: z.int(),
  community: z.int().optional().describe("Its cluster"),
  is_retracted: z.literal(true).optional(),
});

/** The keys that a command adds to its output when a network has no links. */
export const emptyNetworkReason = { reason: z.string().optional(), fix_command: z.string().optional() };

export const maturity = z.object({
  curated: z.boolean().describe("Whether any paper is accepted or rejected"),
  scope: z.enum(SCOPES),
  saturated: z.boolean().describe("Always false: that is the reviewer's call, from the saturation in status"),
  empty_networks: z.array(networkKind),
});

/**
 * The `maturity` key, which shows how preliminary a result is: whether any paper has been screened, the scope, and
 * which networks are empty.
 */
export async function describeMaturity(
  { papers }: LibraryReader,
  scope: Scope,
  empty: Iterable<NetworkKind>,
): Promise<z.output<typeof maturity>> {
  const curated = (await papers.countByStatus()).some(({ status }) => status !== "candidate");
  const kinds = new Set(empty);
  return { curated, scope, saturated: false, empty_networks: NETWORK_KINDS.filter((kind) => kinds.has(kind)) };
}
