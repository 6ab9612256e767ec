import { counted, grouped } from "../../domain/common/text.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Scope } from "../../domain/records/paper.js";
import type { LibraryReader } from "../ports.js";
import type { Coverage, EmptyNetworkReason, EntityKind } from "./ports.js";

export const SOURCE_OF: Record<NetworkKind, EntityKind | "references"> = {
  bibliographic_coupling: "references",
  cocitation: "references",
  citation: "references",
  author_collab: "authors",
  institution_collab: "institutions",
  keyword_cooccurrence: "keywords",
};

const NO_LINK: Record<NetworkKind, string> = {
  bibliographic_coupling: "no two share one",
  cocitation: "none cites two works that another paper cites too",
  citation: "none cites another of them",
  author_collab: "none has two",
  institution_collab: "none has two",
  keyword_cooccurrence: "none has two",
};

function remedy(what: string, { identified, resolvable }: Coverage): EmptyNetworkReason {
  if (resolvable > 0) return { reason: `Fetch their ${what} from OpenAlex.`, fix: ["seed", "--resolve"] };
  if (identified > 0) return { reason: "Chaining adds related papers.", fix: ["chain"] };
  return { reason: `Add papers from an export that includes ${what}, or from OpenAlex.`, fix: ["seed", "--help"] };
}

/** Why the papers of a scope give no link of a kind, whatever the options. */
export async function explainEmptyNetwork(
  { buildChecks: prospects, papers }: LibraryReader,
  kind: NetworkKind,
  scope: Scope,
): Promise<EmptyNetworkReason> {
  const what = SOURCE_OF[kind];
  const coverage = await prospects.coverage(what, scope);
  if (scope !== "all" && (await prospects.unlinked([kind], "all")).length === 0) {
    const reason = `The scope ${scope} has ${counted(coverage.papers, "paper")} and no link; the whole library has links.`;
    return { reason, fix: ["build", "--scope", "all"] };
  }
  if (coverage.papers === 0) {
    const reason =
      (await papers.count()) === 0 ? "The library has no papers yet." : "Every paper in scope is rejected.";
    return { reason, fix: ["seed", "--help"] };
  }
  const have = `${grouped(coverage.having)} of ${counted(coverage.papers, "paper")} ${coverage.papers === 1 ? "has" : "have"} ${what}`;
  const { reason, fix } = remedy(what, coverage);
  return { reason: `${have}${coverage.having > 0 ? `, but ${NO_LINK[kind]}` : ""}. ${reason}`, fix };
}
