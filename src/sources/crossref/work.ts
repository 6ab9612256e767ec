// Converts a Crossref work to a record.
import { parseDoi } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { readCslItem } from "../formats/csl.js";
import { asList, asObject, asText, type JsonObject, parseText } from "../formats/json-values.js";
import { normalizeRawRecord } from "../formats/raw-record.js";
import { formatReference } from "../formats/reference-text.js";

const ABSTRACT_HEADING = /^\s*<(?:jats:)?title>\s*(?:abstract|summary)\W*<\/(?:jats:)?title>/i;

const readReference = (cited: JsonObject): string =>
  formatReference({
    text: asText(cited.unstructured),
    author: asText(cited.author),
    title: asText(cited["article-title"] ?? cited["volume-title"]),
    venue: asText(cited["journal-title"] ?? cited["series-title"]),
    year: asText(cited.year),
    volume: asText(cited.volume),
    page: asText(cited["first-page"]),
    doi: parseText(cited.DOI, parseDoi),
  });

/** `updated-by` is on the retracted paper. `update-to` is on the notice, which is not itself retracted. */
function isRetracted(work: JsonObject): boolean {
  const types = asList(work["updated-by"]).map((update) => asObject(update).type);
  return types.includes("retraction") && !types.includes("reinstatement");
}

/** Returns undefined if the value has no DOI. */
export function readWork(value: unknown): SourceRecord | undefined {
  const work = asObject(value);
  const raw = readCslItem(work);
  const subtitle = asText(asList(work.subtitle)[0]);
  const lacksSubtitle = raw.title && subtitle && !raw.title.toLowerCase().includes(subtitle.toLowerCase());
  const record = normalizeRawRecord({
    ...raw,
    database: "crossref",
    title: lacksSubtitle ? `${raw.title}: ${subtitle}` : raw.title,
    abstract: raw.abstract?.replace(ABSTRACT_HEADING, ""),
    // A preprint names its server as an institution.
    venue:
      raw.venue ?? (work.type === "posted-content" ? asText(asObject(asList(work.institution)[0]).name) : undefined),
    retracted: isRetracted(work),
    references: asList(work.reference).map(asObject).map(readReference),
  });
  return record.doi ? record : undefined;
}
