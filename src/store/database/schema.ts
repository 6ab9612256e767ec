/*
 * The library's tables, each with its columns. docs/data-model.md says what they hold.
 *
 * A new format may add tables, and add nullable columns at the end of a source table. It may change derived tables
 * freely. `upgrade.ts` then brings any older library to this schema without a step of its own for each format.
 *
 * There are no keys or indexes, since they double the time of an import; `validate` checks what they would.
 * Times are ISO 8601 text in UTC. `run` is the number, in `runs`, of the command that wrote the row.
 */

export const FORMAT = 2;

type Tables = Record<string, string>;

/** The log and the proposals only ever grow, even through a restore. So proposals name papers by id, not by key. */
const LOG: Tables = {
  // arguments and usage are JSON.
  runs: `run INTEGER NOT NULL, command VARCHAR NOT NULL, arguments VARCHAR NOT NULL, actor VARCHAR, ran_at VARCHAR NOT NULL,
    usage VARCHAR, corpus_hash VARCHAR NOT NULL, state VARCHAR, round INTEGER NOT NULL`,
};

const PROPOSALS: Tables = {
  proposals:
    "proposal VARCHAR NOT NULL, command VARCHAR NOT NULL, proposer VARCHAR, proposed_at VARCHAR NOT NULL, run INTEGER NOT NULL",
  // revision is the paper's when the proposal was made. changes is false where the paper already had that decision.
  proposed_decisions: `proposal VARCHAR NOT NULL, id VARCHAR NOT NULL, revision INTEGER NOT NULL, status VARCHAR NOT NULL,
    stage VARCHAR NOT NULL, reason VARCHAR, note VARCHAR, changes BOOLEAN NOT NULL, voter VARCHAR, is_final BOOLEAN,
    by_where BOOLEAN`,
  // The approval or denial of a proposal. A proposal without a row here is pending.
  claims:
    "proposal VARCHAR NOT NULL, outcome VARCHAR NOT NULL, actor VARCHAR NOT NULL, claimed_at VARCHAR NOT NULL, run INTEGER NOT NULL",
};

/** What the databases and indexes gave. */
const RECORDS: Tables = {
  // body, cites and refs are JSON, and together with abstract they make a SourceRecord.
  records: `record INTEGER NOT NULL, digest VARCHAR NOT NULL, doi VARCHAR, openalex BIGINT, pmid VARCHAR, body VARCHAR NOT NULL,
    abstract VARCHAR, cites VARCHAR, refs VARCHAR`,
  // What a record held before a newer version replaced it.
  former_records: `record INTEGER NOT NULL, digest VARCHAR NOT NULL, body VARCHAR NOT NULL, abstract VARCHAR, cites VARCHAR,
    refs VARCHAR, run INTEGER NOT NULL`,
  // details is JSON. Repeating a search updates its row; the log keeps each call.
  searches: `search INTEGER NOT NULL, kind VARCHAR NOT NULL, identity VARCHAR NOT NULL, name VARCHAR NOT NULL,
    source VARCHAR NOT NULL, label VARCHAR, executed_query VARCHAR, searched_on VARCHAR, hits INTEGER, cap INTEGER,
    details VARCHAR, round INTEGER NOT NULL, stored_at VARCHAR NOT NULL,
    platform VARCHAR, strategy VARCHAR, reported_hits INTEGER, counted_as VARCHAR, search_group INTEGER`,
  // Search hits: the position of a record in a search or file.
  sightings: "search INTEGER NOT NULL, position INTEGER NOT NULL, record INTEGER NOT NULL",
  // How chaining reached a record. origin is a record too, so that the row stays true through merges and splits.
  discoveries:
    "search INTEGER NOT NULL, record INTEGER NOT NULL, origin INTEGER NOT NULL, direction VARCHAR NOT NULL, hop INTEGER NOT NULL",
  // Overrides: records a and b are, or are not, one work. reason is null for the user's own merges and splits, and
  // otherwise says why b2g stored the row to leave a paper as it was.
  verdicts:
    "verdict INTEGER NOT NULL, same BOOLEAN NOT NULL, a INTEGER NOT NULL, b INTEGER NOT NULL, run INTEGER NOT NULL, reason VARCHAR",
  // The paper that each record was in before a `curate merge`, so that `curate split` can undo exactly that.
  merged_from: "record INTEGER NOT NULL, paper INTEGER NOT NULL, run INTEGER NOT NULL",
  former_ids: "id VARCHAR NOT NULL, record INTEGER NOT NULL",
  // What OpenAlex said of cited works that are not papers. body is a SourceRecord as JSON.
  descriptions: "openalex BIGINT NOT NULL, body VARCHAR NOT NULL, run INTEGER NOT NULL",
  merged_works: "former BIGINT NOT NULL, survivor BIGINT NOT NULL",
  gone_works: "openalex BIGINT NOT NULL",
};

/**
 * What people entered about a paper. Each entry has one row for each record that the paper had at the time, so that
 * it follows the paper through merges and splits. No import splits a paper that has such a row.
 */
const ENTERED: Tables = {
  // is_final marks a decision made with --final, and by_votes one that agreeing votes made.
  decisions: `decision INTEGER NOT NULL, record INTEGER NOT NULL, status VARCHAR NOT NULL, stage VARCHAR NOT NULL,
    reason VARCHAR, note VARCHAR, actor VARCHAR, source VARCHAR NOT NULL, proposer VARCHAR, decided_at VARCHAR NOT NULL,
    run INTEGER NOT NULL, is_final BOOLEAN, by_votes BOOLEAN`,
  // choice is accepted, rejected, maybe, or withdrawn where the voter took their votes back. Votes and decisions are
  // numbered in one sequence.
  votes: `vote INTEGER NOT NULL, record INTEGER NOT NULL, choice VARCHAR NOT NULL, stage VARCHAR NOT NULL, reason VARCHAR,
    note VARCHAR, voter VARCHAR, source VARCHAR NOT NULL, voted_at VARCHAR NOT NULL, run INTEGER NOT NULL`,

  // In the next four tables the highest entry counts. A null study or value removes the earlier one.
  study_links: "entry INTEGER NOT NULL, record INTEGER NOT NULL, study INTEGER, name VARCHAR, run INTEGER NOT NULL",
  tags: "entry INTEGER NOT NULL, record INTEGER NOT NULL, tag VARCHAR NOT NULL, added BOOLEAN NOT NULL, run INTEGER NOT NULL",
  extracted_fields:
    "entry INTEGER NOT NULL, record INTEGER NOT NULL, field VARCHAR NOT NULL, value VARCHAR, run INTEGER NOT NULL",
  corrections:
    "entry INTEGER NOT NULL, record INTEGER NOT NULL, field VARCHAR NOT NULL, value VARCHAR, run INTEGER NOT NULL",
};

const REVIEW: Tables = {
  // One row.
  cycle: "state VARCHAR, round INTEGER NOT NULL",
  // body is JSON. The highest version is in force.
  protocols: "version INTEGER NOT NULL, body VARCHAR NOT NULL, stored_at VARCHAR NOT NULL, run INTEGER NOT NULL",
  // The decision that was kept when papers were merged, or when a ruling confirmed an earlier stage. It counts as if it
  // had been made just after `latest`, on these records only.
  kept_decisions:
    "kept INTEGER NOT NULL, decision INTEGER NOT NULL, record INTEGER NOT NULL, latest INTEGER NOT NULL, run INTEGER NOT NULL",
};

/** What `rebuild.ts` computes from the other tables. It is stored so that reading is fast. */
const DERIVED: Tables = {
  block_keys: "record INTEGER NOT NULL, block BIGINT NOT NULL",
  // A paper's key is its lowest record.
  members: "record INTEGER NOT NULL, paper INTEGER NOT NULL",
  suspects: "a INTEGER NOT NULL, b INTEGER NOT NULL, reason VARCHAR NOT NULL",
  // authors and keywords are JSON. decision is the one that gives the paper its status and stage.
  papers: `paper INTEGER NOT NULL, id VARCHAR NOT NULL, digest UBIGINT NOT NULL, doi VARCHAR, source_id VARCHAR, pmid VARCHAR,
    title VARCHAR, year INTEGER, abstract_record INTEGER, venue VARCHAR, type VARCHAR, language VARCHAR,
    authors VARCHAR NOT NULL, keywords VARCHAR NOT NULL, cited_by_count INTEGER, is_retracted BOOLEAN NOT NULL,
    references_count INTEGER, is_seed BOOLEAN NOT NULL, round INTEGER NOT NULL, curation_status VARCHAR NOT NULL,
    stage VARCHAR, revision INTEGER NOT NULL, decision INTEGER`,

  // The terms are hashes, which do not compress. Trying slows both the import and the ranking.
  paper_terms: `paper INTEGER NOT NULL, terms BLOB NOT NULL USING COMPRESSION uncompressed,
    pairs BLOB NOT NULL USING COMPRESSION uncompressed`,

  authorships: `paper INTEGER NOT NULL, position INTEGER NOT NULL, name VARCHAR NOT NULL, name_key VARCHAR NOT NULL,
    source_id VARCHAR, orcid VARCHAR, short_name VARCHAR NOT NULL`,
  // name_key is empty for an address that names no institution. Its country still counts.
  affiliations: `paper INTEGER NOT NULL, position INTEGER NOT NULL, name VARCHAR NOT NULL, name_key VARCHAR NOT NULL,
    source_id VARCHAR, country VARCHAR, ror VARCHAR`,

  // Author keywords, then index terms. is_listed marks those in papers.keywords: the authors', or else the index terms.
  keywords: `paper INTEGER NOT NULL, position INTEGER NOT NULL, name VARCHAR NOT NULL, name_key VARCHAR NOT NULL,
    is_index_term BOOLEAN NOT NULL, is_listed BOOLEAN NOT NULL`,

  // Every paper and every cited work. The numbers depend on the order of imports and have gaps, so no output may
  // depend on them. A paper has its key in `paper`; the descriptive columns are for works outside the library.
  works: `work INTEGER NOT NULL, id VARCHAR NOT NULL USING COMPRESSION uncompressed, paper INTEGER, openalex BIGINT, doi VARCHAR, author VARCHAR, year INTEGER,
    title VARCHAR, venue VARCHAR`,
  citations: "paper INTEGER NOT NULL, work INTEGER NOT NULL",
  // The paper that an OpenAlex number stands for.
  openalex_papers: "openalex BIGINT NOT NULL, paper INTEGER NOT NULL",
  // One row, or none where no record has its references as text.
  reference_matching:
    "total INTEGER NOT NULL, matched INTEGER NOT NULL, in_library INTEGER NOT NULL, unmatched INTEGER NOT NULL, unidentified INTEGER NOT NULL",
};

export const COLUMNS: Tables = { ...LOG, ...PROPOSALS, ...RECORDS, ...ENTERED, ...REVIEW, ...DERIVED };

/** All that a snapshot holds. */
export const TABLES = Object.keys(COLUMNS);
export const PROPOSAL_TABLES = Object.keys(PROPOSALS);
export const ENTERED_TABLES = Object.keys(ENTERED);
export const DERIVED_TABLES = Object.keys(DERIVED);

/** The statements that make an empty library. */
export const NEW_LIBRARY = `
  CREATE TABLE b2g_format (format INTEGER NOT NULL);
  INSERT INTO b2g_format VALUES (${FORMAT});
  ${TABLES.map((table) => `CREATE TABLE ${table} (${COLUMNS[table]});`).join("\n")}
  INSERT INTO cycle VALUES (NULL, 0);`;
