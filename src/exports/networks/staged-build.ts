import { createHash, type Hash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { distinct } from "../../domain/common/collections.js";
import type { BuildOptions, NetworkSpec } from "../../domain/networks/build-options.js";
import type { BuiltNetwork, NetworkParts, StagedBuild } from "../../service/networks/ports.js";
import { encode } from "./cache.js";
import { writeGraphml } from "./graphml.js";
import { writeClustersCsv } from "./network-csv.js";
import { buildFolder, CACHE, cacheName, createBuildManifest } from "./saved-build.js";

const CORPUS_HASH = ".corpus_hash";

const listFileNames = ({ name, resolution }: NetworkSpec): string[] =>
  ["network.graphml", "metrics.json", ...(resolution === null ? [] : ["clusters.csv"])].map(
    (file) => `${name}/${file}`,
  );

function metricsJson({ network, metrics }: BuiltNetwork): string {
  const { kind, nodes, edges, clusters, modularity, pruned } = network;
  const sizes = { kind, nodes: nodes.length, edges: edges.source.length };
  return `${JSON.stringify({ ...sizes, ...metrics, clusters: clusters.length, modularity, pruned }, null, 2)}\n`;
}

/** Passes chunks through as bytes, adding each to `hash`. */
function* hashChunks(chunks: Iterable<string | Uint8Array>, hash: Hash): Generator<Uint8Array> {
  for (const chunk of chunks) {
    const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    hash.update(bytes);
    yield bytes;
  }
}

const resolveLinks = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/**
 * Starts writing a build. The network files go to `path`, and the cache always goes to the workspace's own folder at
 * `defaultPath`. All files have temporary names until `publish` is called.
 */
export async function stageBuild(defaultPath: string, path: string, options: BuildOptions): Promise<StagedBuild> {
  const defaultFolder = buildFolder(defaultPath);
  const out = resolveLinks(path) === resolveLinks(defaultPath) ? defaultFolder : buildFolder(path);
  if (out !== defaultFolder) out.assertNoUserFiles([CORPUS_HASH, ...options.networks.flatMap(listFileNames)]);
  const checksums: [string, string][] = [];

  return {
    async add(built, parts) {
      const { name } = built.network;
      const [network, metrics, clusters] = options.networks.filter((spec) => spec.name === name).flatMap(listFileNames);
      await out.stageStream(network, writeGraphml(built.network));
      out.stage(metrics, metricsJson(built));
      if (clusters) out.stage(clusters, writeClustersCsv(built.profiles));
      for (const part of Object.keys(parts) as (keyof NetworkParts)[]) {
        const hash = createHash("sha256");
        defaultFolder.stage(cacheName(name, part), hashChunks(encode(parts, part), hash));
        checksums.push([cacheName(name, part), hash.digest("hex")]);
      }
      return {
        graphml: out.path(network),
        metrics_json: out.path(metrics),
        clusters_csv: clusters && out.path(clusters),
      };
    },

    publish(record) {
      const built = new Set(options.networks.map(({ name }) => name));
      const earlier = out.manifest().files.flatMap((file) => (file.startsWith(".") ? [] : file.split("/", 1)));
      out.stage(CORPUS_HASH, record.basis.corpus_hash);
      if (out !== defaultFolder) out.publish({ obsolete: () => true });
      const backups = defaultFolder.publish({
        about: createBuildManifest(record, Object.fromEntries(checksums.sort())),
        obsolete: (name) => out === defaultFolder || name.startsWith(CACHE),
        backUp: true,
      });
      return { backups, removed: distinct(earlier).filter((name) => !built.has(name)) };
    },

    discard() {
      out.discard();
      defaultFolder.discard();
    },
  };
}
