import type { Network } from "../../domain/network.js";
import { KEPT_DEPTH, overviewOf } from "../../graph/overview.js";
import type { Parts } from "../ports/builds.js";

export const partsOf = (network: Network): Parts => ({
  network,
  overview: overviewOf(network, KEPT_DEPTH),
  membership:
    network.kind === "bibliographic_coupling"
      ? network.nodes.flatMap(({ id, community }) => (community ? [[id, community]] : []))
      : [],
});
