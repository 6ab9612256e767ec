import type { getNextSteps } from "../../domain/records/cycle.js";
import type { LibraryReader } from "../ports.js";
import type { LastBuild } from "./last-build.js";

type Action = ReturnType<typeof getNextSteps>["action"];

/** What blocks the next step of the review, if anything, and the arguments of the command to run next. */
export type Readiness = { obstacle: string | null; next: string[] };

const NEXT_ARGUMENTS: Record<Action, string[]> = {
  seed: ["seed", "--help"],
  chain: ["chain"],
  build: ["build"],
  read: ["read", "clusters"],
};

/**
 * Checks whether the step that `status` would suggest can succeed, and suggests another command if it cannot. `hasIds`
 * is true if some paper that is not rejected is already known to have a DOI or an OpenAlex id.
 */
export async function checkReadiness(
  action: Action,
  { buildChecks }: LibraryReader,
  { hasIds, hasLinks, build }: { hasIds: boolean; hasLinks: boolean; build: LastBuild | undefined },
): Promise<Readiness> {
  if (action === "chain" && !hasIds && (await buildChecks.coverage("references", "all")).identified === 0) {
    const obstacle = "No paper has a DOI, PMID or OpenAlex id to chain from.";
    return { obstacle, next: NEXT_ARGUMENTS[hasLinks ? "build" : "seed"] };
  }
  if ((action === "build" || action === "read") && !hasLinks) {
    const { resolvable } = await buildChecks.coverage("references", "all");
    return {
      obstacle: "Every network would be empty.",
      next: resolvable > 0 ? ["seed", "--resolve"] : NEXT_ARGUMENTS.seed,
    };
  }
  if (action === "read" && (build?.stale ?? true)) {
    return {
      obstacle: "The networks are not those of the library as it is now.",
      next: build?.rebuildArguments ?? ["build"],
    };
  }
  return { obstacle: null, next: NEXT_ARGUMENTS[action] };
}
