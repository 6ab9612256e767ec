// Parses the XML replies of esearch, efetch and elink.
import { type Pmid, parsePmid } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { parsePubmedXml } from "../formats/pubmed-xml.js";
import { parseXml, type XmlElement } from "../formats/xml.js";

export type SearchReply = {
  count: number;
  pmids: Pmid[];
  /** The search as PubMed understood it. */
  translation: string;
  /** Words that are in no record, and that PubMed left out of the search. */
  notFound: string[];
  /** Stop words and stray symbols that it skipped. */
  ignored: string[];
  unknownFields: string[];
  unknownPhrases: string[];
};
export type Replies = {
  esearch: SearchReply;
  efetch: SourceRecord[];
  /** For each PMID that was asked about, the linked PMIDs by the name of the link. */
  elink: Record<string, Record<string, Pmid[]>>;
};
export type Tool = keyof Replies;

const readPmids = (parent: XmlElement, path: string): Pmid[] => parent.texts(path).flatMap((id) => parsePmid(id) ?? []);

/** The root element, if it has this name and the text does not stop before its end. */
function parseWhole(xml: string, root: string): XmlElement | undefined {
  const element = xml.trimEnd().endsWith(`</${root}>`) ? parseXml(xml) : undefined;
  return element?.name === root ? element : undefined;
}

function readSearch(xml: string): SearchReply | undefined {
  const result = parseWhole(xml, "eSearchResult");
  const count = Number(result?.get("Count"));
  if (!result || !Number.isInteger(count)) return undefined;
  return {
    count,
    pmids: readPmids(result, "IdList/Id"),
    translation: result.get("QueryTranslation") ?? "",
    notFound: result.texts("ErrorList/PhraseNotFound"),
    ignored: result.texts("WarningList/PhraseIgnored"),
    unknownFields: result.texts("ErrorList/FieldNotFound"),
    unknownPhrases: result.texts("WarningList/QuotedPhraseNotFound"),
  };
}

const readRecords = (xml: string): SourceRecord[] | undefined =>
  /<\/PubmedArticleSet>$|<PubmedArticleSet\s*\/>$/.test(xml.trimEnd().slice(-40)) ? parsePubmedXml(xml) : undefined;

function readLinks(xml: string): Replies["elink"] | undefined {
  const result = parseWhole(xml, "eLinkResult");
  if (!result || result.get("ERROR")) return undefined;
  const readSet = (set: XmlElement): Record<string, Pmid[]> =>
    Object.fromEntries(set.all("LinkSetDb").map((links) => [links.get("LinkName"), readPmids(links, "Link/Id")]));
  return Object.fromEntries(result.all("LinkSet").map((set) => [set.get("IdList/Id"), readSet(set)]));
}

/** Each gives undefined for a reply that is cut short, is an error or is not that tool's. */
export const READERS: { [Name in Tool]: (xml: string) => Replies[Name] | undefined } = {
  esearch: readSearch,
  efetch: readRecords,
  elink: readLinks,
};

/** The message of an error reply, which can come with any status. */
export const readError = (xml: string): string | undefined =>
  xml.includes("<ERROR>") ? parseXml(xml)?.get("ERROR") : undefined;
