import * as z from "zod";
import { distinct, groupBy } from "../../domain/common/collections.js";
import type { NetworkSpec } from "../../domain/networks/build-options.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Context } from "../pipeline/context.js";
import type { LibraryReader } from "../ports.js";
import { explainEmptyNetwork } from "./empty-networks.js";
import { networkKind } from "./schemas.js";

export const buildPreview = z
  .array(
    z.object({
      kind: networkKind,
      would_be_empty: z.boolean(),
      reason: z.string().nullable(),
      fix_command: z.string().nullable(),
    }),
  )
  .describe("Whether the papers in scope give any link, before thresholds and filters");

/**
 * Predicts which networks would be empty, and why, without building them. The kinds in `linked` are already known to
 * have links and are not checked.
 */
export async function previewBuild(
  library: LibraryReader,
  specs: readonly Pick<NetworkSpec, "kind" | "scope">[],
  context: Context,
  linked: readonly NetworkKind[] = [],
): Promise<z.output<typeof buildPreview>> {
  const unlinked = new Map<string, string[]>();
  for (const [scope, same] of groupBy(specs, (spec) => spec.scope)) {
    const kinds = distinct(same.map(({ kind }) => kind)).filter((kind) => !linked.includes(kind));
    unlinked.set(scope, await library.buildChecks.findEmptyKinds(kinds, scope));
  }
  const preview: z.output<typeof buildPreview> = [];
  for (const { kind, scope } of specs) {
    const why = unlinked.get(scope)?.includes(kind) ? await explainEmptyNetwork(library, kind, scope) : undefined;
    preview.push({
      kind,
      would_be_empty: why !== undefined,
      reason: why?.reason ?? null,
      fix_command: why ? context.commandLine(...why.fix) : null,
    });
  }
  return preview;
}
