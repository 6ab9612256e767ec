/**
 * Defines the nodes and groups of each kind of network. Two nodes are linked when they share a group, as two authors
 * share a paper.
 */

import {
  countOccurrences,
  findIndexesAtLeast,
  invertIndexes,
  renumberRows,
  rowCount,
  type SparseRows,
  selectRows,
  sequence,
  transpose,
} from "../../domain/common/sparse-rows.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Corpus } from "./corpus.js";
import { describeCitedWorkNode, describeEntityNode, describePaperNode, type NodeMetadata } from "./nodes.js";
import type { Entities } from "./ports.js";

/** The input for one network: which nodes belong to which groups. Nodes and groups are numbered in id order. */
export type Incidence = {
  /** The papers that the network is built from, as indexes into `Corpus.papers`. */
  papers: Int32Array;
  /** The nodes of each group. In the citation network, the papers that each paper cites. */
  rows: SparseRows;
  nodeCount: number;
  /** The nodes of each of `papers`: the paper itself, or its authors, institutions, keywords or cited works. */
  nodesOfPapers: SparseRows;
  describeNode(node: number): NodeMetadata;
};

const buildPaperIncidence = (corpus: Corpus, papers: Int32Array, rows: SparseRows): Incidence => ({
  papers,
  rows,
  nodeCount: papers.length,
  nodesOfPapers: { start: sequence(papers.length + 1), items: sequence(papers.length) },
  describeNode: (node) => describePaperNode(corpus, papers[node]),
});

function buildEntityIncidence(entities: Entities, papers: Int32Array): Incidence {
  const rows = selectRows(entities.ofPapers, papers);
  const describeNode = (node: number): NodeMetadata => describeEntityNode(entities, node);
  return { papers, rows, nodeCount: entities.ids.length, nodesOfPapers: rows, describeNode };
}

/** Takes the nodes that fewer than `minimum` papers have out of every group, so that they get no links. */
export function dropRareNodes(incidence: Incidence, minimum: number): Incidence {
  if (minimum <= 1) return incidence;
  const { rows, nodesOfPapers, nodeCount } = incidence;
  const kept = countOccurrences(nodesOfPapers.items, nodeCount).map((papers, node) => (papers >= minimum ? node : -1));
  return { ...incidence, rows: renumberRows(rows, kept) };
}

type SharedReferences = { works: Int32Array; rows: SparseRows };

/** Caches shared references, because coupling and co-citation of the same papers both need them. */
const sharedReferencesCache = new WeakMap<Int32Array, SharedReferences>();

/** The works that at least two of the papers cite, and which of them each paper cites. */
function findSharedReferences({ references }: Corpus, papers: Int32Array): SharedReferences {
  let shared = sharedReferencesCache.get(papers);
  if (!shared) {
    const workCount = references.paperOfWork.length;
    const cited = selectRows(references.ofPapers, papers);
    const works = findIndexesAtLeast(countOccurrences(cited.items, workCount), 2);
    shared = { works, rows: renumberRows(cited, invertIndexes(works, workCount)) };
    sharedReferencesCache.set(papers, shared);
  }
  return shared;
}

export const INCIDENCE_BUILDERS: Record<NetworkKind, (corpus: Corpus, papers: Int32Array) => Incidence> = {
  bibliographic_coupling(corpus, papers) {
    const { works, rows } = findSharedReferences(corpus, papers);
    return buildPaperIncidence(corpus, papers, transpose(rows, works.length));
  },

  cocitation(corpus, papers) {
    const { works, rows } = findSharedReferences(corpus, papers);
    function describeNode(node: number): NodeMetadata {
      const paper = corpus.references.paperOfWork[works[node]];
      return paper < 0 ? describeCitedWorkNode(corpus.getCitedWork(works[node])) : describePaperNode(corpus, paper);
    }
    return { papers, rows, nodeCount: works.length, nodesOfPapers: rows, describeNode };
  },

  citation(corpus, papers) {
    const { ofPapers, paperOfWork } = corpus.references;
    const citedPapers = renumberRows(selectRows(ofPapers, papers), paperOfWork);
    return buildPaperIncidence(corpus, papers, renumberRows(citedPapers, invertIndexes(papers, rowCount(ofPapers))));
  },

  author_collab: ({ authors }, papers) => buildEntityIncidence(authors, papers),
  institution_collab: ({ institutions }, papers) => buildEntityIncidence(institutions, papers),
  keyword_cooccurrence: ({ keywords }, papers) => buildEntityIncidence(keywords, papers),
};
