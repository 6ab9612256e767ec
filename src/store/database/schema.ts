/*
 * Format 1. Once released, this text never changes: a later format is a migration that follows it.
 * There are no keys or indexes, since they double the time of an import; `integrity.ts` checks what they would.
 * Times are ISO 8601 text in UTC, and columns marked JSON hold JSON text.
 */

/** What sources and people said. Rows are only ever added, except by a restore. */
const EVIDENCE = `
CREATE TABLE runs (
  run INTEGER NOT NULL, command VARCHAR NOT NULL, arguments VARCHAR NOT NULL /* JSON */, actor VARCHAR,
  ran_at VARCHAR NOT NULL, usage VARCHAR /* JSON */, corpus_hash VARCHAR NOT NULL, state VARCHAR, round INTEGER NOT NULL
);
-- One row for each distinct content. body, cites and refs are JSON, and with abstract make a SourceRecord.
CREATE TABLE records (
  record INTEGER NOT NULL, digest VARCHAR NOT NULL, doi VARCHAR, openalex BIGINT, pmid VARCHAR,
  body VARCHAR NOT NULL, abstract VARCHAR, cites VARCHAR, refs VARCHAR
);
-- A repeat updates its row: the log keeps each call.
CREATE TABLE searches (
  search INTEGER NOT NULL, kind VARCHAR NOT NULL, identity VARCHAR NOT NULL, name VARCHAR NOT NULL,
  source VARCHAR NOT NULL, label VARCHAR, executed_query VARCHAR, searched_on VARCHAR, hits INTEGER, cap INTEGER,
  details VARCHAR /* JSON */, round INTEGER NOT NULL, stored_at VARCHAR NOT NULL
);
CREATE TABLE sightings (search INTEGER NOT NULL, position INTEGER NOT NULL, record INTEGER NOT NULL);
-- record and origin are both records, so that a discovery survives merges and splits.
CREATE TABLE discoveries (
  search INTEGER NOT NULL, record INTEGER NOT NULL, origin INTEGER NOT NULL, direction VARCHAR NOT NULL, hop INTEGER NOT NULL
);
-- A decision has one row for each record that its paper had then.
CREATE TABLE decisions (
  decision INTEGER NOT NULL, record INTEGER NOT NULL, status VARCHAR NOT NULL, stage VARCHAR NOT NULL, reason VARCHAR,
  note VARCHAR, actor VARCHAR, source VARCHAR NOT NULL, proposer VARCHAR, decided_at VARCHAR NOT NULL, run INTEGER NOT NULL
);
-- The user's word that two records are, or are not, one work.
CREATE TABLE verdicts (verdict INTEGER NOT NULL, same BOOLEAN NOT NULL, a INTEGER NOT NULL, b INTEGER NOT NULL, run INTEGER NOT NULL);
CREATE TABLE former_ids (id VARCHAR NOT NULL, record INTEGER NOT NULL);
-- What OpenAlex said of cited works that are not papers. body is a SourceRecord as JSON.
CREATE TABLE descriptions (openalex BIGINT NOT NULL, body VARCHAR NOT NULL, run INTEGER NOT NULL);
CREATE TABLE merged_works (former BIGINT NOT NULL, survivor BIGINT NOT NULL);
CREATE TABLE gone_works (openalex BIGINT NOT NULL);
`;

/** Like the log, these only ever grow, even through a restore. So they name papers by id, not by the store's keys. */
const PROPOSALS = `
CREATE TABLE proposals (
  proposal VARCHAR NOT NULL, command VARCHAR NOT NULL, proposer VARCHAR, proposed_at VARCHAR NOT NULL, run INTEGER NOT NULL
);
-- revision is the paper's at the time; changes is false where the paper already stood as proposed.
CREATE TABLE proposed_decisions (
  proposal VARCHAR NOT NULL, id VARCHAR NOT NULL, revision INTEGER NOT NULL, status VARCHAR NOT NULL, stage VARCHAR NOT NULL,
  reason VARCHAR, note VARCHAR, changes BOOLEAN NOT NULL
);
-- A proposal has one claim at most, and is pending until then.
CREATE TABLE claims (
  proposal VARCHAR NOT NULL, outcome VARCHAR NOT NULL, actor VARCHAR NOT NULL, claimed_at VARCHAR NOT NULL, run INTEGER NOT NULL
);
`;

/** What follows from the evidence by fixed rules, kept so that reading is fast. */
const DERIVED = `
CREATE TABLE block_keys (record INTEGER NOT NULL, block BIGINT NOT NULL);
-- A paper's key is its lowest record.
CREATE TABLE members (record INTEGER NOT NULL, paper INTEGER NOT NULL);
CREATE TABLE suspects (a INTEGER NOT NULL, b INTEGER NOT NULL, reason VARCHAR NOT NULL);
CREATE TABLE papers (
  paper INTEGER NOT NULL, id VARCHAR NOT NULL, digest UBIGINT NOT NULL, doi VARCHAR, source_id VARCHAR, pmid VARCHAR,
  title VARCHAR, year INTEGER, abstract_record INTEGER, venue VARCHAR, type VARCHAR, language VARCHAR,
  authors VARCHAR NOT NULL /* JSON */, keywords VARCHAR NOT NULL /* JSON */, cited_by_count INTEGER,
  is_retracted BOOLEAN NOT NULL, references_count INTEGER,
  is_seed BOOLEAN NOT NULL, round INTEGER NOT NULL, curation_status VARCHAR NOT NULL, stage VARCHAR, revision INTEGER NOT NULL
);
-- Hashes do not compress, and trying slows both the import and scent.
CREATE TABLE paper_terms (paper INTEGER NOT NULL, terms BLOB NOT NULL USING COMPRESSION uncompressed);
CREATE TABLE authorships (
  paper INTEGER NOT NULL, position INTEGER NOT NULL, name VARCHAR NOT NULL, name_key VARCHAR NOT NULL, source_id VARCHAR, orcid VARCHAR
);
CREATE TABLE affiliations (
  paper INTEGER NOT NULL, position INTEGER NOT NULL, name VARCHAR NOT NULL, name_key VARCHAR NOT NULL, source_id VARCHAR, country VARCHAR
);
CREATE TABLE keywords (paper INTEGER NOT NULL, position INTEGER NOT NULL, name VARCHAR NOT NULL, name_key VARCHAR NOT NULL);
-- Every paper and every cited work, numbered from 0 in id order at each import.
-- A paper has its key in paper; the descriptive columns are for the works outside the library.
CREATE TABLE works (
  work INTEGER NOT NULL, id VARCHAR NOT NULL, paper INTEGER, openalex BIGINT,
  doi VARCHAR, author VARCHAR, year INTEGER, title VARCHAR, venue VARCHAR
);
CREATE TABLE citations (paper INTEGER NOT NULL, work INTEGER NOT NULL);
-- One row, or none where no record spells out its references.
CREATE TABLE reference_matching (
  total INTEGER NOT NULL, matched INTEGER NOT NULL, in_library INTEGER NOT NULL, unmatched INTEGER NOT NULL, unidentified INTEGER NOT NULL
);
`;

export const FORMAT_1 = `
CREATE TABLE b2g_format (format INTEGER NOT NULL);
INSERT INTO b2g_format VALUES (0);
CREATE TABLE cycle (state VARCHAR, round INTEGER NOT NULL);
INSERT INTO cycle VALUES (NULL, 0);
${EVIDENCE}${PROPOSALS}${DERIVED}`;

const tablesIn = (schema: string): string[] => [...schema.matchAll(/CREATE TABLE (\w+)/g)].map(([, name]) => name);

/** All that a snapshot holds. */
export const TABLES = tablesIn(FORMAT_1).filter((table) => table !== "b2g_format");
export const PROPOSAL_TABLES = tablesIn(PROPOSALS);
