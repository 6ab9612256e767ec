import type { Network } from "../../domain/networks/network.js";
import { KEPT_DEPTH, summarizeNetwork } from "../../domain/networks/overview.js";
import type { NetworkParts } from "./ports.js";

export const splitIntoParts = (network: Network): NetworkParts => ({
  network,
  overview: summarizeNetwork(network, KEPT_DEPTH),
  membership:
    network.kind === "bibliographic_coupling"
      ? network.nodes.flatMap(({ id, community }) => (community ? [[id, community]] : []))
      : [],
});
