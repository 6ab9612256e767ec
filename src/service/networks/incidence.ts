import {
  frequencies,
  placesIn,
  positionsReaching,
  renumbered,
  rowCount,
  type SparseRows,
  selected,
  sequence,
  transposed,
} from "../../domain/common/sparse-rows.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Corpus } from "./corpus.js";
import { entityIdentity, type Identity, paperIdentity, workIdentity } from "./nodes.js";
import type { Entities } from "./ports.js";

/** What one kind of network makes of some papers. Nodes and groups are numbered in id order. */
export type Incidence = {
  /** The places of those papers in the corpus. */
  papers: Int32Array;
  /** As `StructureTask` takes them. */
  lists: SparseRows;
  nodeCount: number;
  /** For each of `papers`, the nodes that it stands for or mentions. */
  nodesOfPapers: SparseRows;
  identityOf(node: number): Identity;
};

const ofPaperNodes = (corpus: Corpus, papers: Int32Array, lists: SparseRows): Incidence => ({
  papers,
  lists,
  nodeCount: papers.length,
  nodesOfPapers: { start: sequence(papers.length + 1), items: sequence(papers.length) },
  identityOf: (node) => paperIdentity(corpus, papers[node]),
});

function ofEntities(entities: Entities, papers: Int32Array): Incidence {
  const lists = selected(entities.ofPapers, papers);
  const identityOf = (node: number): Identity => entityIdentity(entities, node);
  return { papers, lists, nodeCount: entities.ids.length, nodesOfPapers: lists, identityOf };
}

type Shared = { works: Int32Array; lists: SparseRows };

/** Coupling and co-citation of the same papers need the same. */
const sharedByPapers = new WeakMap<Int32Array, Shared>();

/** The works that at least two of the papers cite, and which of them each paper cites. */
function sharedReferences({ references }: Corpus, papers: Int32Array): Shared {
  let shared = sharedByPapers.get(papers);
  if (!shared) {
    const workCount = references.paperOfWork.length;
    const cited = selected(references.ofPapers, papers);
    const works = positionsReaching(frequencies(cited.items, workCount), 2);
    shared = { works, lists: renumbered(cited, placesIn(works, workCount)) };
    sharedByPapers.set(papers, shared);
  }
  return shared;
}

export const INCIDENCES: Record<NetworkKind, (corpus: Corpus, papers: Int32Array) => Incidence> = {
  bibliographic_coupling(corpus, papers) {
    const { works, lists } = sharedReferences(corpus, papers);
    return ofPaperNodes(corpus, papers, transposed(lists, works.length));
  },

  cocitation(corpus, papers) {
    const { works, lists } = sharedReferences(corpus, papers);
    function identityOf(node: number): Identity {
      const paper = corpus.references.paperOfWork[works[node]];
      return paper < 0 ? workIdentity(corpus.workAt(works[node])) : paperIdentity(corpus, paper);
    }
    return { papers, lists, nodeCount: works.length, nodesOfPapers: lists, identityOf };
  },

  citation(corpus, papers) {
    const { ofPapers, paperOfWork } = corpus.references;
    const citedPapers = renumbered(selected(ofPapers, papers), paperOfWork);
    return ofPaperNodes(corpus, papers, renumbered(citedPapers, placesIn(papers, rowCount(ofPapers))));
  },

  author_collab: ({ authors }, papers) => ofEntities(authors, papers),
  institution_collab: ({ institutions }, papers) => ofEntities(institutions, papers),
  keyword_cooccurrence: ({ keywords }, papers) => ofEntities(keywords, papers),
};
