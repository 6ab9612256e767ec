const csv = (...rows) => rows.map((cells) => `${cells.map((cell) => `"${cell}"`).join(",")}\r\n`).join("");
const table = (record) => csv(Object.keys(record), Object.values(record));
const lines = (text) => `${text.trim().replace(/^ {4}/gm, "")}\n`;

const [title, abstract, doi] = ["Cold fens", "We survey fens.", "10.5555/fen.25"];
const ADDRESS = "Department of Botany, Fen University, Leeds, United Kingdom";

/** One invented article, laid out as each vendor does it. */
export const LAYOUTS = {
  "Zotero CSV": table({
    ...{
      Key: "AB12CD34",
      "Item Type": "journalArticle",
      "Publication Year": 2014,
      Author: "Orlu, Petra; Dask, Mira K.",
    },
    ...{ Title: title, "Publication Title": "Fen Review", DOI: doi, "Abstract Note": abstract, Date: "2014-03" },
    ...{ Pages: "105-109", "Num Pages": "", Issue: 3, Volume: 2, Type: "", Extra: "Publisher: Fenworks PMID: 123456" },
    ...{ "Manual Tags": "peat; cold climate", "Automatic Tags": "Wetlands", Editor: "Velmar, Tom", Number: "" },
  }),
  "Embase CSV, fields by column": table({
    ...{ Title: title, "Author Names": "Orlu P., Dask M.K." },
    "Author Addresses": `(Orlu P., o@fen.example; Dask M.K.) ${ADDRESS}.`,
    Source: "Fen Review (2014) 2:3 (105-109). Date of Publication: 5 Mar 2014",
    ...{ "Publication Type": "Article", Abstract: abstract, "Author Keywords": "peat, cold climate" },
    ...{ "Emtree Medical Index Terms (Major Focus)": "wetland (etiology, therapy)" },
    ...{ "Emtree Medical Index Terms": "article, human", "Medline PMID": 123456, DOI: doi },
  }),
  "Embase CSV, fields by row": csv(
    ["SEARCH QUERY"],
    ["fen:ti"],
    [""],
    ["TITLE", title],
    ["AUTHOR NAMES", "Orlu P.", "Dask M.K."],
    ["AUTHOR ADDRESSES", `(Orlu P., o@fen.example) ${ADDRESS}.`, `(Dask M.K.) ${ADDRESS}.`],
    ["SOURCE", "Fen Review (2014) 2:3 (105-109). Date of Publication: 5 Mar 2014"],
    ["ABSTRACT", abstract],
    ["AUTHOR KEYWORDS", "peat", "cold climate"],
    ["EMTREE MEDICAL INDEX TERMS", "wetland (etiology, therapy)", "human"],
    ["MEDLINE PMID", "123456", "http://www.ncbi.nlm.nih.gov/pubmed/123456"],
    ["DOI", doi],
  ),
  "Ovid MEDLINE RIS": lines(`
    1. 
    TY  - JOUR
    ID  - 123456
    T1  - Cold fens
    A1  - Orlu, Petra
    A1  - Dask, Mira K
    Y1  - 2014//
    N2  - We survey fens.
    KW  - *Wetlands/cl [Classification]
    JF  - Fen Review
    VL  - 2
    IS  - 3
    SP  - 105
    EP  - 9
    M2  - Orlu, Petra. Fen University, Leeds, United Kingdom.
    M2  - Dask, Mira K. Fen University, Leeds, United Kingdom.
    DO  - https://dx.doi.org/10.5555/fen.25
    L2  - http://ovidsp.ovid.com/ovidweb.cgi?T=JS&PAGE=reference&D=med11&NEWS=N&AN=123456
    ER  -  

    Link to the Ovid Full Text or citation: https://ovid.example/`),
  "Ovid Embase RIS": lines(`
    TY  - JOUR
    ID  - 600000017
    T1  - Cold fens
    A1  - Orlu P.
    A1  - Dask M.K.
    Y1  - 2014//
    N2  - We survey fens.
    KW  - *wetland/et [Etiology]
    JF  - Fen Review
    VL  - 2
    IS  - 3
    SP  - 105
    EP  - 109
    M1  - (Orlu, Dask) ${ADDRESS}
    DO  - http://dx.doi.org/10.5555/fen.25
    L2  - http://ovidsp.ovid.com/ovidweb.cgi?T=JS&PAGE=reference&D=emed15&NEWS=N&AN=600000017
    ER  -`),
  "Ovid MEDLINE, tagged": lines(`
    <1>
    VN  - Ovid Technologies
    DB  - Ovid MEDLINE(R)
    UI  - 123456
    TI  - Cold fens
    SO  - Fen Review. 2(3):105-9, 2014 Mar 05.
    AU  - Orlu P
    AU  - Dask MK
    FA  - Orlu, Petra
    FA  - Dask, Mira K
    IN  - Orlu, Petra. Fen University, Leeds, United Kingdom.
    MH  - *Wetlands/cl [Classification]
    KW  - peat
    KW  - cold climate
    AB  - We survey fens.
    IS  - 1234-5678
    DO  - https://dx.doi.org/10.5555/fen.25`),
  "Ovid Embase, tagged": lines(`
    <1. >
    VN  - Ovid Technologies
    DB  - Embase
    UI  - 600000017
    PM  - 123456 [http://www.ncbi.nlm.nih.gov/pubmed/?term=123456]
    TI  - Cold fens
    SO  - Fen Review. 2 (3) (pp 105-109), 2014. Date of Publication: 05 Mar 2014.
    AU  - Orlu P.
    AU  - Dask M.K.
    IN  - (Orlu) ${ADDRESS}
          (Dask) ${ADDRESS}
    MH  - *wetland/et [Etiology]
    AB  - We survey fens.
    IS  - 1234-5678
    DO  - http://dx.doi.org/10.5555/fen.25
    YR  - 2014
    CR  - Copyright 2014 Fenworks`),
  "EBSCO CSV": table({
    ...{ longDBName: "CINAHL", an: 17, title, abstract, publicationDate: 20140301 },
    ...{ contributors: "Orlu, Petra ; Dask, Mira K.", docTypes: "Article", coverDate: "Mar2014", source: "Fen Review" },
    ...{ subjects: "Wetlands ; Peat", language: "eng", pageStart: 105, pageEnd: 109, volume: 2, issue: 3, doi },
  }),
  "EBSCO CSV, classic": table({
    ...{ "Article Title": title, Author: "Orlu, Petra; Dask, Mira K.", "Journal Title": "Fen Review" },
    ...{ "Publication Date": '=""Mar2014""', Volume: '=""2""', Issue: '=""3""', "First Page": '=""105""' },
    ...{ "Page Count": '=""5""', DOI: doi, Doctype: "Article", Subjects: "Wetlands; Peat", Abstract: abstract },
  }),
  "Cochrane CENTRAL CSV": table({
    ...{ "CENTRAL ID": "CN-00000017", "Author(s)": "P Orlu, MK Dask", Title: title, Source: "Fen Review", Year: 2014 },
    ...{ Abstract: abstract, Volume: 2, Issue: 3, Pages: "105‐109", "PubMed ID": "PUBMED 123456", DOI: doi },
    ...{ Keywords: "*Wetlands [classification, *history]; Humans", "Publication Type": "Journal article" },
  }),
  "IEEE Xplore CSV": table({
    ...{ "Document Title": title, Authors: "P. Orlu; M. K. Dask", "Author Affiliations": `${ADDRESS}; NA` },
    ...{ "Publication Title": "Fen Review", "Date Added To Xplore": "2 Jan 2015", "Publication Year": 2014, Volume: 2 },
    ...{ Issue: 3, "Start Page": 105, "End Page": 109, Abstract: abstract, DOI: doi },
    ...{ "Author Keywords": "peat;cold climate", "IEEE Terms": "Wetlands", "Document Identifier": "IEEE Conferences" },
  }),
  "PubMed CSV": table({
    ...{ PMID: 123456, Title: title, Authors: "Orlu P, Dask MK; Fen Study Group." },
    Citation: "Fen Review. 2014 Mar 5;2(3):105-9. doi: 10.5555/fen.25. Epub 2013 Dec 1.",
    ...{ "First Author": "Orlu P", "Journal/Book": "Fen Review", "Publication Year": 2014, DOI: doi },
  }),
  "Rayyan CSV": table({
    ...{ key: "rayyan-17", title, year: 2014, month: 3, day: 5, journal: "Fen Review", volume: 2, issue: 3 },
    ...{ pages: "105-109", authors: "Orlu, Petra and Dask, Mira K.", language: "['eng']", abstract, doi },
    ...{ keywords: "peat;cold climate", pubmed_id: 123456 },
  }),
  "Publish or Perish CSV": table({
    ...{ Cites: 12, Authors: "P Orlu, MK Dask…", Title: title, Year: 2014, Source: "Fen Review", Type: "HTML" },
    ...{ QueryDate: "2026-01-02 10:00:00", DOI: doi, Volume: 2, Issue: 3, StartPage: 105, EndPage: 109 },
  }),
  "ProQuest CSV": table({
    ...{ Title: title, Abstract: abstract, Authors: "Orlu, Petra;Dask, Mira K", digitalObjectIdentifier: doi },
    ...{ documentType: "Journal Article", identifierKeywords: "peat , cold climate", issue: 3, pages: "105-109" },
    ...{ pubdate: "Mar 2014", pubtitle: "Fen Review", year: 2014, volume: 2, subjectTerms: "Wetlands , Peat" },
  }),
};
