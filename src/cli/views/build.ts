import { groupBy } from "../../domain/collections.js";
import { counted, grouped } from "../../domain/text.js";
import type { Terminal } from "../terminal.js";
import type { Block, View } from "./view.js";

type Empty = { kind: string; name?: string; reason: string | null; fix_command: string | null };

/** Networks that are empty for one reason are told together. */
export function emptyNetworks(networks: readonly Empty[], verb: string, terminal: Terminal): Block[] {
  const empty = networks.filter(({ reason }) => reason !== null);
  return [...groupBy(empty, ({ reason }) => reason).values()].map((same) => [
    ...terminal.paragraph(`${verb}: ${same.map(({ name, kind }) => name ?? kind).join(", ")}. ${same[0].reason}`),
    `  ${terminal.style("cyan", same[0].fix_command ?? "")}`,
  ]);
}

export const build: View<"build"> = (data, terminal) => {
  const folder = terminal.path(data.artifacts_dir);
  if (data.preview) {
    const kinds = data.build_preview.map(({ kind }) => kind).join(", ");
    return [
      terminal.paragraph(
        `Would build ${kinds} from ${counted(data.papers, "paper")} (scope ${data.scope}) into ${folder}.`,
      ),
      ...emptyNetworks(data.build_preview, "Would be empty", terminal),
      "Nothing was written. Run it without --preview to build.",
    ];
  }
  const linked = data.networks.filter(({ edges }) => edges > 0);
  const rows = linked.map(({ name, nodes, edges, clusters, modularity, pruned, assortativity }) => [
    name,
    nodes,
    edges,
    clusters || "",
    modularity?.toFixed(3),
    [
      pruned && `pruned from ${counted(pruned.edges_total, "link")}`,
      assortativity &&
        `assortativity by ${assortativity.attribute} ${assortativity.attribute_assortativity?.toFixed(3) ?? "undefined"}`,
    ]
      .filter(Boolean)
      .join("; "),
  ]);
  const { thesaurus } = data;
  const kind = linked.find(({ clusters }) => clusters > 0)?.kind;
  return [
    terminal.table(["Network", "Nodes", "Links", "Clusters", { title: "Modularity", right: true }, ""], rows),
    ...emptyNetworks(data.empty_networks, "Empty", terminal),
    thesaurus &&
      `The thesaurus covers ${grouped(thesaurus.keywords_mapped)} of ${counted(thesaurus.keywords_total, "keyword")}.`,
    `Built ${counted(linked.length, "network")} with links (scope ${data.scope}) in ${folder}.`,
    kind &&
      terminal.next(
        terminal.commandLine("read", "clusters", ...(kind === "bibliographic_coupling" ? [] : ["--kind", kind])),
      ),
  ];
};
