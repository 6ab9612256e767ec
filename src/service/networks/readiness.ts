import type { outlook } from "../../domain/cycle.js";
import type { LibraryReader } from "../ports/library.js";
import type { LastBuild } from "./last-build.js";

type Action = ReturnType<typeof outlook>["action"];

/** What stands in the way of the next step, if anything, and the arguments of the command to run next. */
export type Readiness = { obstacle: string | null; next: string[] };

const NEXT_ARGUMENTS: Record<Action, string[]> = {
  seed: ["seed", "--help"],
  chain: ["chain"],
  build: ["build"],
  read: ["read", "clusters"],
};

export async function readinessFor(
  action: Action,
  library: LibraryReader,
  known: { chainable: number; hasLinks: boolean; build: LastBuild | undefined },
): Promise<Readiness> {
  const { chainable, hasLinks, build } = known;
  if ((action === "chain" && chainable === 0) || (action !== "seed" && action !== "chain" && !hasLinks)) {
    const { unresolved } = await library.prospects.coverage("references", "all");
    const obstacle =
      action === "chain" ? "No paper has an OpenAlex id to chain from." : "Every network would be empty.";
    if (unresolved > 0) return { obstacle, next: ["seed", "--resolve"] };
    return { obstacle, next: NEXT_ARGUMENTS[hasLinks ? "build" : "seed"] };
  }
  if (action === "read" && (build?.stale ?? true)) {
    return { obstacle: "The networks are not those of the library as it is now.", next: build?.again ?? ["build"] };
  }
  return { obstacle: null, next: NEXT_ARGUMENTS[action] };
}
