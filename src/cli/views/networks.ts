// Views of `build`, `read top`, `read clusters` and `read order`.

import { groupBy } from "../../domain/common/collections.js";
import { capitalise, formatCount, formatNumber } from "../../domain/common/text.js";
import { isCocitationKind, type NetworkKind } from "../../domain/networks/network.js";
import type { RankedNode } from "../../domain/networks/overview.js";
import type { Column, Terminal } from "../terminal.js";
import { type Block, formatTitle, type View, YEAR } from "./common.js";

type EmptyNetwork = { kind: string; name?: string; reason: string | null; fix_command: string | null };

/** What a node is called in each kind of network. */
const NOUNS: Record<NetworkKind, string> = {
  bibliographic_coupling: "paper",
  cocitation: "cited work",
  citation: "paper",
  author_collab: "author",
  institution_collab: "institution",
  keyword_cooccurrence: "keyword",
  country_collab: "country",
  author_cocitation: "cited author",
  source_cocitation: "cited source",
  author_coupling: "author",
  source_coupling: "source",
  country_coupling: "country",
  author_citation: "author",
  source_citation: "source",
  country_citation: "country",
  term_cooccurrence: "term",
};

const countNodes = (count: number, kind: NetworkKind): string =>
  formatCount(count, NOUNS[kind], NOUNS[kind] === "country" ? "countries" : undefined);

/** Only the largest clusters are printed, because author networks have hundreds of tiny ones. */
const CLUSTERS_SHOWN = 15;

/** Says why networks are empty and how to fix it. Networks with the same reason share one paragraph. */
function explainEmptyNetworks(networks: readonly EmptyNetwork[], label: string, terminal: Terminal): Block[] {
  const empty = networks.filter(({ reason }) => reason !== null);
  return [...groupBy(empty, ({ reason }) => reason).values()].map((same) => [
    ...terminal.paragraph(`${label}: ${same.map(({ name, kind }) => name ?? kind).join(", ")}. ${same[0].reason}`),
    `  ${terminal.style("cyan", same[0].fix_command ?? "")}`,
  ]);
}

export const build: View<"build"> = (data, terminal) => {
  const folder = terminal.path(data.artifacts_dir);
  if (data.preview) {
    const kinds = data.build_preview.map(({ kind }) => kind).join(", ");
    return [
      terminal.paragraph(
        `Would build ${kinds} from ${formatCount(data.papers, "paper")} (scope ${data.scope}) into ${folder}.`,
      ),
      ...explainEmptyNetworks(data.build_preview, "Would be empty", terminal),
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
      pruned && `pruned from ${formatCount(pruned.edges_total, "link")}`,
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
    ...explainEmptyNetworks(data.empty_networks, "Empty", terminal),
    thesaurus &&
      `The thesaurus covers ${formatNumber(thesaurus.keywords_mapped)} of ${formatCount(thesaurus.keywords_total, "keyword")}.`,
    `Built ${formatCount(linked.length, "network")} with links (scope ${data.scope}) in ${folder}.`,
    kind &&
      terminal.next(
        terminal.commandLine("read", "clusters", ...(kind === "bibliographic_coupling" ? [] : ["--kind", kind])),
      ),
  ];
};

const explainEmptyResult = (
  data: { reason?: string; fix_command?: string },
  opening: string,
  terminal: Terminal,
): Block[] => [terminal.paragraph(`${opening} ${data.reason}`), data.fix_command && terminal.next(data.fix_command)];

function summariseHiddenClusters(clusters: readonly { size: number }[]): Block {
  const rest = clusters.slice(CLUSTERS_SHOWN);
  return (
    rest.length > 0 && `And ${formatCount(rest.length, "cluster")} of ${rest[0].size} or fewer, which --json lists.`
  );
}

/** A table of nodes by centrality. Columns that no node has a value for are left out. */
function formatNodes(nodes: readonly RankedNode[], kind: NetworkKind, terminal: Terminal): string[] {
  const noun = NOUNS[kind];
  const columns: [Column, (node: RankedNode) => string | number | undefined][] = [
    [{ title: "Centrality", right: true }, (node) => node.degree_centrality.toFixed(3)],
    [{ title: "Cluster" }, (node) => node.community],
    [
      { title: isCocitationKind(kind) ? "Cited" : "Papers" },
      (node) => (noun === "paper" ? undefined : node.occurrences),
    ],
    [YEAR, (node) => node.year],
    [{ title: "Id" }, (node) => (noun === "paper" ? node.id : undefined)],
    [{ title: capitalise(noun), elastic: true }, formatTitle],
  ];
  const filled = columns.filter(([, getCell]) => nodes.some((node) => getCell(node) !== undefined));
  return terminal.table(
    filled.map(([column]) => column),
    nodes.map((node) => filled.map(([, getCell]) => getCell(node))),
  );
}

export const top: View<"read top"> = (data, terminal) => {
  const { kind, central, clusters = [], cocitation } = data;
  const members = groupBy(central, ({ community }) => community);
  const shown = clusters.slice(0, CLUSTERS_SHOWN);
  const tables = shown.map(({ cluster, label, size }) => [
    terminal.style("bold", `${cluster}. ${label} (${countNodes(size, kind)})`),
    ...formatNodes(
      (members.get(cluster) ?? []).map((node) => ({ ...node, community: undefined })),
      kind,
      terminal,
    ),
  ]);
  const pairs = terminal.table(
    ["Weight", { title: "Work", elastic: true }, { title: "Cited with", elastic: true }],
    cocitation.map((pair) => [Number(pair.weight.toFixed(2)), pair.source_title, pair.target_title]),
  );
  const heading = (text: string, lines: string[]): Block =>
    lines.length > 0 && [terminal.style("bold", text), ...lines];
  const hasBareIds = cocitation.some((pair) => pair.source === pair.source_title || pair.target === pair.target_title);
  return [
    ...(tables.length > 0 ? tables : [heading(`Most central in ${kind}`, formatNodes(central, kind, terminal))]),
    summariseHiddenClusters(clusters),
    heading("Most often cited together", pairs),
    hasBareIds && `${terminal.commandLine("seed", "--resolve")} names the works that are known only by id.`,
    data.truncated && `${formatNumber(central.length)} of ${countNodes(data.total_nodes, kind)}. --top shows more.`,
    ...(data.reason
      ? explainEmptyResult(data, "Co-citation is empty.", terminal)
      : [terminal.next(terminal.commandLine("read", "order"))]),
  ];
};

function formatYears(first: number | null, last: number | null): string {
  if (first === null) return "";
  return first === last ? `, ${first}` : `, ${first}–${last}`;
}

export const clusters: View<"read clusters"> = (data, terminal) => {
  if (data.reason) return explainEmptyResult(data, "There are no clusters.", terminal);
  const noun = NOUNS[data.kind];
  const nodesAreWorks = noun === "paper" || noun === "cited work";
  const line = (text: string): string => `   ${terminal.layout.truncate(text, terminal.width - 3)}`;
  return [
    ...data.clusters.slice(0, CLUSTERS_SHOWN).map(({ cluster, label, size, year_min, year_max, terms, top }) => {
      const others = terms.filter((term) => !label.toLowerCase().split(", ").includes(term.toLowerCase()));
      const topNodes = nodesAreWorks
        ? top.slice(0, 3).map((node) => `${node.year ?? "    "}  ${formatTitle(node)}`)
        : [top.map(formatTitle).join("; ")];
      return [
        `${terminal.style("bold", `${cluster}. ${label}`)}  ${terminal.style("dim", `${countNodes(size, data.kind)}${formatYears(year_min, year_max)}`)}`,
        ...(others.length > 0 ? [terminal.style("dim", line(`also: ${others.join(", ")}`))] : []),
        ...topNodes.map(line),
      ];
    }),
    summariseHiddenClusters(data.clusters),
    `${formatCount(data.clusters.length, "cluster")} in ${data.kind}, modularity ${data.modularity?.toFixed(2)}. build --resolution 2 gives finer ones.`,
    terminal.next(
      data.kind === "bibliographic_coupling"
        ? terminal.commandLine("read", "order")
        : terminal.commandLine("read", "top", "--kind", data.kind, "--per-cluster"),
    ),
  ];
};

export const order: View<"read order"> = (data, terminal) => {
  if (data.reason) return explainEmptyResult(data, "There is no reading order.", terminal);
  const digits = String(data.reading.length).length;
  return [
    data.reading.flatMap(({ position, id, title, year, role, why }) => [
      `${String(position).padStart(digits)}. ${terminal.style("bold", terminal.layout.truncate(title ?? "(no title)", terminal.width - digits - 9))}${year ? ` (${year})` : ""}`,
      ...terminal
        .paragraph(`${role}: ${why} (${id})`, digits + 2)
        .map((line, at) => (at === 0 ? line.replace(role, terminal.style("cyan", role)) : line))
        .map((line) => line.replace(id, terminal.style("dim", id))),
    ]),
    terminal.table(
      ["Cluster", { title: "Theme", elastic: true }],
      data.clusters.map(({ cluster, label }) => [cluster, label]),
    ),
    `${formatNumber(data.reading.length)} of ${formatCount(data.count, "paper")}.${data.truncated ? " --limit lists more." : ""}`,
    data.reading.length > 0 && terminal.next(terminal.commandLine("read", "show", "--id", data.reading[0].id)),
  ];
};
