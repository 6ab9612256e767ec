import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Scope } from "../../domain/records/paper.js";
import type { LibraryReader } from "../ports.js";
import type { Coverage, EmptyNetworkReason, EntityKind } from "./ports.js";

/** The data that papers must have for each kind of network to be built. */
export const REQUIRED_DATA: Record<NetworkKind, EntityKind | "references"> = {
  bibliographic_coupling: "references",
  cocitation: "references",
  citation: "references",
  author_collab: "authors",
  institution_collab: "institutions",
  keyword_cooccurrence: "keywords",
};

/**
 * Why papers that have the required data can still give no link. Each completes "3 of 5 papers have authors, but …".
 */
const NO_LINK: Record<NetworkKind, string> = {
  bibliographic_coupling: "no two share one",
  cocitation: "none cites two works that another paper cites too",
  citation: "none cites another of them",
  author_collab: "none has two",
  institution_collab: "none has two",
  keyword_cooccurrence: "none has two",
};

function suggestFix(what: string, { identified, resolvable }: Coverage): EmptyNetworkReason {
  if (resolvable > 0) return { reason: `Fetch their ${what} from OpenAlex.`, fix: ["seed", "--resolve"] };
  if (identified > 0) return { reason: "Chaining adds related papers.", fix: ["chain"] };
  return { reason: `Add papers from an export that includes ${what}, or from OpenAlex.`, fix: ["seed", "--help"] };
}

/** Explains why the papers in a scope give no link of this kind with any build options, and suggests a command. */
export async function explainEmptyNetwork(
  { buildChecks, papers }: LibraryReader,
  kind: NetworkKind,
  scope: Scope,
): Promise<EmptyNetworkReason> {
  const what = REQUIRED_DATA[kind];
  const coverage = await buildChecks.coverage(what, scope);
  if (scope !== "all" && (await buildChecks.findEmptyKinds([kind], "all")).length === 0) {
    const reason = `The scope ${scope} has ${formatCount(coverage.papers, "paper")} and no link; the whole library has links.`;
    return { reason, fix: ["build", "--scope", "all"] };
  }
  if (coverage.papers === 0) {
    const reason =
      (await papers.count()) === 0 ? "The library has no papers yet." : "Every paper in scope is rejected.";
    return { reason, fix: ["seed", "--help"] };
  }
  const have = `${formatNumber(coverage.having)} of ${formatCount(coverage.papers, "paper")} ${coverage.papers === 1 ? "has" : "have"} ${what}`;
  const { reason, fix } = suggestFix(what, coverage);
  return { reason: `${have}${coverage.having > 0 ? `, but ${NO_LINK[kind]}` : ""}. ${reason}`, fix };
}
