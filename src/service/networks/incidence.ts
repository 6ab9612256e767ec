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
import type { CountingChoices } from "../../domain/keywords/choice.js";
import { findFrequentTerms } from "../../domain/keywords/frequent-terms.js";
import { MIN_TERM_PAPERS } from "../../domain/networks/build-options.js";
import { countSelfCitations } from "../../domain/networks/entity-links.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import { keepRelevantTerms } from "../../domain/networks/term-relevance.js";
import type { Corpus } from "./corpus.js";
import { applyThesaurus } from "./entities.js";
import { describeCitedWorkNode, describeEntityNode, describePaperNode, type NodeMetadata } from "./nodes.js";
import type { Entities } from "./ports.js";

/** The input for one network: which nodes belong to which groups. Nodes and groups are numbered in id order. */
export type Incidence = {
  /** The papers that the network is built from, as indexes into `Corpus.papers`. */
  papers: Int32Array;
  /** The nodes of each group. In the citation network, the papers that each paper cites. */
  rows: SparseRows;
  /** If given, `rows` has instead the groups of each node, which are this many in all. */
  groupCount?: number;
  /** If given, `rows` links papers, and the network links these nodes of the papers: their authors, for example. */
  entities?: SparseRows;
  /** Whether `rows` holds citations. */
  directed?: boolean;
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
  const { rows, entities, nodesOfPapers, nodeCount } = incidence;
  const kept = countOccurrences(nodesOfPapers.items, nodeCount).map((papers, node) => (papers >= minimum ? node : -1));
  return entities
    ? { ...incidence, entities: renumberRows(entities, kept) }
    : { ...incidence, rows: renumberRows(rows, kept) };
}

type SharedReferences = { works: Int32Array; rows: SparseRows };

/** Caches shared references, because coupling and co-citation of the same papers both need them. */
const sharedReferencesCache = new WeakMap<Int32Array, SharedReferences>();

/** The works that at least two of the papers cite, and which of them each paper cites. */
function findSharedReferences({ references }: Corpus, papers: Int32Array): SharedReferences {
  let shared = sharedReferencesCache.get(papers);
  if (!shared) {
    const workCount = references.paperOfWork.length;
    const cited =
      papers.length === rowCount(references.ofPapers) ? references.ofPapers : selectRows(references.ofPapers, papers);
    const works = findIndexesAtLeast(countOccurrences(cited.items, workCount), 2);
    shared = { works, rows: renumberRows(cited, invertIndexes(works, workCount)) };
    sharedReferencesCache.set(papers, shared);
  }
  return shared;
}

/** For each work that at least two of the papers cite, those papers. */
function listCiters(corpus: Corpus, papers: Int32Array): SparseRows {
  const { works, rows } = findSharedReferences(corpus, papers);
  return transpose(rows, works.length);
}

/** For each of the papers, those of them that it cites. */
function listCitedPapers({ references: { ofPapers, paperOfWork } }: Corpus, papers: Int32Array): SparseRows {
  const citedPapers = selectRows(renumberRows(ofPapers, paperOfWork), papers);
  return renumberRows(citedPapers, invertIndexes(papers, rowCount(ofPapers)));
}

type IncidenceBuilder = (corpus: Corpus, papers: Int32Array, choices: CountingChoices) => Incidence;
type LinkedKind = "authors" | "sources" | "countries";

const linkByCoupling =
  (kind: LinkedKind): IncidenceBuilder =>
  (corpus, papers) => {
    const incidence = buildEntityIncidence(corpus[kind], papers);
    return { ...incidence, entities: incidence.rows, rows: listCiters(corpus, papers) };
  };

const linkByCitation =
  (kind: LinkedKind): IncidenceBuilder =>
  (corpus, papers) => {
    const incidence = buildEntityIncidence(corpus[kind], papers);
    const rows = listCitedPapers(corpus, papers);
    const selfCitations = countSelfCitations(rows, incidence.rows, incidence.nodeCount);
    const describeNode = (node: number): NodeMetadata => ({
      ...incidence.describeNode(node),
      self_citations: selfCitations[node],
    });
    return { ...incidence, entities: incidence.rows, rows, directed: true, describeNode };
  };

function buildTermIncidence(corpus: Corpus, papers: Int32Array, choices: CountingChoices): Incidence {
  const texts = Array.from(papers, (paper) => ({
    title: corpus.papers[paper].title,
    abstract: corpus.abstracts[paper],
  }));
  const frequent = findFrequentTerms(texts, choices.minOccurrences ?? MIN_TERM_PAPERS);
  const terms = applyThesaurus({ ...frequent, countries: [] }, "keywords", choices);
  const rows = keepRelevantTerms(terms.ofPapers, terms.ids.length);
  const describeNode = (node: number): NodeMetadata => describeEntityNode(terms, node);
  return { papers, rows, nodeCount: terms.ids.length, nodesOfPapers: rows, describeNode };
}

export const INCIDENCE_BUILDERS: Record<NetworkKind, IncidenceBuilder> = {
  bibliographic_coupling(corpus, papers) {
    const { works, rows } = findSharedReferences(corpus, papers);
    return { ...buildPaperIncidence(corpus, papers, rows), groupCount: works.length };
  },

  cocitation(corpus, papers) {
    const { works, rows } = findSharedReferences(corpus, papers);
    function describeNode(node: number): NodeMetadata {
      const paper = corpus.references.paperOfWork[works[node]];
      return paper < 0 ? describeCitedWorkNode(corpus.getCitedWork(works[node])) : describePaperNode(corpus, paper);
    }
    return { papers, rows, nodeCount: works.length, nodesOfPapers: rows, describeNode };
  },

  citation: (corpus, papers) => ({
    ...buildPaperIncidence(corpus, papers, listCitedPapers(corpus, papers)),
    directed: true,
  }),

  author_collab: ({ authors }, papers) => buildEntityIncidence(authors, papers),
  institution_collab: ({ institutions }, papers) => buildEntityIncidence(institutions, papers),
  keyword_cooccurrence: ({ keywords }, papers) => buildEntityIncidence(keywords, papers),
  country_collab: ({ countries }, papers) => buildEntityIncidence(countries, papers),
  author_cocitation: ({ cited }, papers) => buildEntityIncidence(cited.authors, papers),
  source_cocitation: ({ cited }, papers) => buildEntityIncidence(cited.sources, papers),
  author_coupling: linkByCoupling("authors"),
  source_coupling: linkByCoupling("sources"),
  country_coupling: linkByCoupling("countries"),
  author_citation: linkByCitation("authors"),
  source_citation: linkByCitation("sources"),
  country_citation: linkByCitation("countries"),
  term_cooccurrence: buildTermIncidence,
};
