import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Scope } from "../../domain/records/paper.js";
import type { LibraryReader } from "../ports.js";
import type { BuildChecks, Coverage, EmptyNetworkReason, PaperData } from "./ports.js";

/** The data that papers must have for each kind of network to be built. */
export const REQUIRED_DATA: Record<NetworkKind, PaperData[]> = {
  bibliographic_coupling: ["references"],
  cocitation: ["references"],
  citation: ["references"],
  author_collab: ["authors"],
  institution_collab: ["institutions"],
  keyword_cooccurrence: ["keywords"],
  country_collab: ["countries"],
  author_cocitation: ["references"],
  source_cocitation: ["references"],
  author_coupling: ["authors", "references"],
  source_coupling: ["sources", "references"],
  country_coupling: ["countries", "references"],
  author_citation: ["authors", "references"],
  source_citation: ["sources", "references"],
  country_citation: ["countries", "references"],
  term_cooccurrence: ["abstracts"],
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
  country_collab: "none has two",
  author_cocitation: "none cites two works whose first authors are known and differ",
  source_cocitation: "none cites two works whose sources are known and differ",
  author_coupling: "no two authors share one through different papers",
  source_coupling: "no two sources share one through different papers",
  country_coupling: "no two countries share one through different papers",
  author_citation: "no author cites a paper of another",
  source_citation: "no source cites a paper of another",
  country_citation: "no country cites a paper of another",
  term_cooccurrence: "too few have the same terms",
};

function suggestFix(what: string, { identified, resolvable }: Coverage): EmptyNetworkReason {
  if (resolvable > 0) return { reason: `Fetch their ${what} from OpenAlex.`, fix: ["seed", "--resolve"] };
  if (identified > 0) return { reason: "Chaining adds related papers.", fix: ["chain"] };
  return { reason: `Add papers from an export that includes ${what}, or from OpenAlex.`, fix: ["seed", "--help"] };
}

/** Finds which of the network's required data no paper has. If none is wholly missing, returns the last one listed. */
async function findLackingData(
  buildChecks: BuildChecks,
  kind: NetworkKind,
  scope: Scope,
): Promise<{ what: PaperData; coverage: Coverage }> {
  const [what, other] = REQUIRED_DATA[kind];
  const coverage = await buildChecks.coverage(what, scope);
  return other && coverage.having > 0
    ? { what: other, coverage: await buildChecks.coverage(other, scope) }
    : { what, coverage };
}

/** Explains why the papers in a scope give no link of this kind with any build options, and suggests a command. */
export async function explainEmptyNetwork(
  { buildChecks, papers }: LibraryReader,
  kind: NetworkKind,
  scope: Scope,
): Promise<EmptyNetworkReason> {
  const { what, coverage } = await findLackingData(buildChecks, kind, scope);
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
  const lacksNames = coverage.having > 0 && (kind === "author_cocitation" || kind === "source_cocitation");
  const { reason, fix } = lacksNames
    ? { reason: "Fetch the names of the cited works from OpenAlex.", fix: ["seed", "--resolve"] }
    : suggestFix(what, coverage);
  return { reason: `${have}${coverage.having > 0 ? `, but ${NO_LINK[kind]}` : ""}. ${reason}`, fix };
}
