/** The same two invented works in every format. The first has everything that the format can say. */
export const SAMPLES = {
  "wos-plaintext": `FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Orlu, P
   Dask, M
AF Orlu, Petra
   Dask, Mira
TI Café fens in
   winter
SO FEN REVIEW
LA English
DT Review
DE peat; cold
   climate
ID WETLANDS
AB We survey fens.
C1 [Orlu, Petra; Dask, Mira] Fen Univ, Dept Bot, Leeds, England.
   [Dask, Mira] Moss Inst, Austin, TX 78712 USA.
OI Dask, Mira/0000-0002-1825-0097
CR Velmar TK, 2011, J MOSS STUD, V4, P17
   Quenby RL, 1999, BOG, V2, P5, DOI 10.5555/(SICI)1<5::AID-X>3.0.CO;2-Q
TC 12
PD MAR 5
PY 2014
VL 2
IS 3
BP 105
EP 109
DI 10.5555/Fen.25
PM 123456
UT WOS:000000000000017
ER

PT J
AU [Anonymous]
TI Moss clocks
EA OCT 2011
ER

EF
`,
  "wos-tab": [
    "PT\tAU\tAF\tTI\tSO\tLA\tDT\tDE\tID\tAB\tC1\tOI\tCR\tTC\tPD\tPY\tVL\tIS\tBP\tEP\tDI\tPM\tUT",
    "J\tOrlu, P; Dask, M\tOrlu, Petra; Dask, Mira\tCafé fens in winter\tFEN REVIEW\tEnglish\tReview\tpeat; cold climate\t" +
      "WETLANDS\tWe survey fens.\t[Orlu, Petra; Dask, Mira] Fen Univ, Dept Bot, Leeds, England; [Dask, Mira] Moss Inst, " +
      "Austin, TX 78712 USA\tDask, Mira/0000-0002-1825-0097\tVelmar TK, 2011, J MOSS STUD, V4, P17; Quenby RL, 1999, " +
      "BOG, V2, P5, DOI 10.5555/(SICI)1<5::AID-X>3.0.CO;2-Q\t12\tMAR 5\t2014\t2\t3\t105\t109\t10.5555/Fen.25\t123456\t" +
      "WOS:000000000000017\t",
    `J\t\t\tMoss clocks${"\t".repeat(12)}2011${"\t".repeat(8)}`,
    "",
  ].join("\n"),
  "scopus-csv": `Authors,Author full names,Author(s) ID,Title,Year,Source title,Volume,Issue,Art. No.,Page start,Page end,Cited by,DOI,Affiliations,Abstract,Author Keywords,Index Keywords,References,PubMed ID,Language of Original Document,Document Type,EID
"Orlu P.; Dask M.","Orlu, Petra (1111111); Dask, Mira (2222222)","1111111; 2222222",Café fens in winter,2014,Fen Review,2,3,,105,109,12,10.5555/Fen.25,"Department of Botany, Fen University, Leeds, United Kingdom; Moss Institute, Austin, TX, United States",We survey fens.,peat; cold climate,Wetlands,"Velmar T.K., Moss clocks, Moss Studies, 4, (2011); Quenby R.L., Bog oak, Bog, 2, pp. 5-9, (1999)",123456,English,Review,2-s2.0-17
[No author name available],,,Moss clocks,2011,,,,e44,,,,,,[No abstract available],,,,,,,2-s2.0-18
`,
  "dimensions-csv": `"About the data: Exported on Jan 05, 2025. Criteria: 'fens' in title and abstract."
Rank,Publication ID,DOI,PMID,Title,Abstract,Source title,MeSH terms,Publication date,PubYear,Volume,Issue,Pagination,Publication Type,Authors,Authors (Raw Affiliation),Authors Affiliations,Times cited,Dimensions URL
1,pub.1,10.5555/fen.25,123456,Café fens in winter,"We survey
fens.",Fen Review,Wetlands,2014-03-05,2014,2,3,105-109,Article,"Orlu, Petra; Dask, Mira","Orlu, Petra (Botany, Fen University, Leeds, UK); Dask, Mira (Fen University, Leeds, UK; Moss Institute, Austin, USA)","Orlu, Petra (Fen University); Dask, Mira (Fen University; Moss Institute)",12,
2,pub.2,,,Moss clocks,,,,,2011,,,,,,,,,
`,
  "lens-csv": `Lens ID,Title,Date Published,Publication Year,Publication Type,Source Title,Author/s,Abstract,Volume,Issue Number,Start Page,End Page,Fields of Study,Keywords,PMID,DOI,References,Citing Works Count
000-111-222-333-44X,Café fens in winter,2014-03-05,2014,journal article,Fen Review,Petra Orlu; Mira Dask,We survey fens.,2,3,105,109,Wetlands,peat; cold climate,123456,10.5555/fen.25,000-000-000-000-001; 000-000-000-000-002,12
000-111-222-333-555,Moss clocks,,2011,,,,,,,,,,,,,,
`,
  "openalex-csv": `id,doi,display_name,publication_year,type,cited_by_count,is_retracted,referenced_works,primary_location.source.display_name,biblio.volume,biblio.issue,biblio.first_page,biblio.last_page,abstract,authorships.institutions,authorships.author.id,authorships.author.display_name,authorships.author.orcid,keywords.display_name,keywords.score
https://openalex.org/W17,https://doi.org/10.5555/fen.25,Café fens in winter,2014,review,12,True,https://openalex.org/W1|https://openalex.org/W2,Fen Review,2,3,105,109,We survey fens.,"{'id': 'https://openalex.org/I1', 'display_name': ""King's Fen University"", 'country_code': 'GB'}|nan",https://openalex.org/A1|https://openalex.org/A2,Petra Orlu|Mira Dask,None|https://orcid.org/0000-0002-1825-0097,Wetlands|Physics,0.8|0.1
https://openalex.org/W18,,Moss clocks,2011,article,0,False,,nan,,,,,,,,,,,
`,
  table: `title,authors,year,journal,volume,number,pages,doi,abstract,keywords
Café fens in winter,"Orlu, Petra; Dask, Mira",2014,Fen Review,2,3,105-9,10.5555/fen.25,We survey fens.,"peat, cold climate"
Moss clocks,,2011,,,,,,,
`,
  ris: `TY  - JOUR
TI  - Café fens in
winter
AU  - Orlu, Petra
AU  - Dask, Mira
T2  - Fen Review
PY  - 2014
DA  - 2014/03/05/
VL  - 2
IS  - 3
SP  - 105
EP  - 109
DO  - https://doi.org/10.5555/Fen.25
AB  - We survey fens.
KW  - *peat
cold climate
ER  - 

TY  - JOUR
T1  - Moss clocks
Y1  - 2011//
ER  -
`,
  medline: `
PMID- 123456
VI  - 2
IP  - 3
DP  - 2014 Mar 5
TI  - Café fens in 
      winter
PG  - 105-9
LID - S0000-1 [pii]
LID - 10.5555/Fen.25 [doi]
AB  - We survey fens.
FAU - Orlu, Petra
AU  - Orlu P
AD  - Department of Botany, Fen University, Leeds LS2 9JT, UK. Electronic 
      address: orlu@fen.example.
FAU - Dask, Mira
AU  - Dask M
AUID- ORCID: 0000000218250097
CN  - Fen Study Group
LA  - eng
PT  - Journal Article
PT  - Review
PT  - Retracted Publication
JT  - Fen Review
MH  - *Wetlands/classification
OT  - peat
OT  - cold climate

PMID- 123457
DP  - 2011
TI  - Moss clocks
`,
  endnote: `%0 Journal Article
%T Café fens in winter
%A Orlu, Petra
%A Dask, Mira
%J Fen Review
%V 2
%N 3
%P 105-109
%D 2014
%R 10.5555/fen.25
%X We survey fens.
%K peat
cold climate

%0 Book
%T Moss clocks
%D 2011
`,
  bibtex: `% title, author, year
@string{fen = "Fen"}
@article{orlu2014,
  title = {Caf{\\'e} {f}ens in
    winter},
  author = {Orlu, Petra and Dask, Mira},
  journal = fen # " Review",
  year = 2014, volume = {2}, number = "3", pages = {105--109},
  doi = {10.5555/Fen.25},
  abstract = {We survey fens.},
  keywords = {peat, cold climate},
}
@book{, title={Moss clocks}, date={2011}}
`,
  refworks: `RT Journal Article
SR Electronic(1)
A1 Orlu,Petra
A1 Dask,Mira
T1 Café fens in winter
JF Fen Review
YR 2014
FD Mar 5
VO 2
IS 3
SP 105
OP 109
K1 peat
K1 cold climate
AB We survey
fens.
SN 1234-5679
AD Fen University, Leeds, UK
DO 10.5555/Fen.25

RT Book, Whole
T1 Moss clocks
YR 2011
`,
  "refworks-tab": `Reference Type\tAuthors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tVolume\tIssue\tStart Page\tOther Pages\tKeywords\tAbstract\tNotes\tDOI\t
Journal Article\tOrlu,Petra;Dask,Mira\tCafé fens in winter\tFen Review\t2014\t2\t3\t105\t109\tpeat;cold climate\tWe survey fens.\t"Cold" is 5" of ice\t10.5555/Fen.25\t
Book, Whole\t \tMoss clocks\t \t2011\t \t \t \t \t \t \t \t \t
`,
  "scopus-text": `Scopus
EXPORT DATE: 17 October 2024

Orlu P., Dask M.
AUTHOR FULL NAMES: Orlu, Petra (1111111); Dask, Mira (2222222)
1111111; 2222222
Café fens in winter
(2014) Fen Review, 2 (3), art. no. 7, pp. 105 - 109, Cited 12 times.
DOI: 10.5555/Fen.25
https://www.scopus.com/inward/record.uri?eid=2-s2.0-17&partnerID=40

AFFILIATIONS: Dept of Botany, Fen University, Leeds, United Kingdom; 
Moss Institute, Austin, TX, United States
ABSTRACT: We survey fens.
AUTHOR KEYWORDS: peat; cold climate
INDEX KEYWORDS: Wetlands
REFERENCES: Velmar T.K., Moss clocks, Moss Studies, 4, (2011); 
Quenby R.L., Bog oak, Bog, 2, pp. 5-9, (1999)
PUBMED ID: 123456
LANGUAGE OF ORIGINAL DOCUMENT: English
DOCUMENT TYPE: Review
SOURCE: Scopus

[No author name available]
Moss clocks
(2011) Moss Studies, Cited 0 times.

SOURCE: Scopus
`,
  proquest: `Title,Abstract,StoreId,ArticleType,Authors,digitalObjectIdentifier,documentType,identifierKeywords,issue,pages,pubdate,pubtitle,year,volume,subjectTerms
Café fens in winter,We survey fens.,17,Scholarly Journals,"Orlu, Petra;Dask, Mira",10.5555/Fen.25," Journal Article , Feature","peat , cold climate",3,105-109,"Mar 5, 2014",Fen Review,2014,2,"Wetlands , Soils, Organic"
Moss clocks,,18,Dissertations & Theses,,,Dissertation/Thesis,,,212,2011,ProQuest Dissertations and Theses,2011,,
`,
  "endnote-xml": `<?xml version="1.0" encoding="UTF-8" ?><xml><records><record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style face="normal">Orlu, Petra</style></author><author>Dask, Mira</author></authors></contributors>
<auth-address>Fen University, Leeds, UK.&#xD;Moss Institute, Austin, TX, USA.</auth-address>
<titles><title><style face="italic">Café </style><style face="normal">fens in winter</style></title></titles>
<periodical><full-title>Fen Review</full-title></periodical><pages>105-9</pages><volume>2</volume><number>3</number>
<keywords><keyword>Wetlands/*chemistry</keyword></keywords><dates><year>2014</year><pub-dates><date>Mar 5</date></pub-dates></dates>
<isbn>1234-5679 (Print)</isbn><accession-num>123456</accession-num><abstract>We survey fens.</abstract>
<electronic-resource-num>10.5555/Fen.25</electronic-resource-num><remote-database-provider>NLM</remote-database-provider></record>
<record><ref-type name="Book">6</ref-type><titles><title>Moss clocks</title></titles><dates><year>2011</year></dates></record></records></xml>
`,
  "pubmed-xml": `<?xml version="1.0" ?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>123456</PMID><Article><Journal><ISSN>1234-5679</ISSN>
<JournalIssue><Volume>2</Volume><Issue>3</Issue><PubDate><MedlineDate>2014 Dec-2015 Jan</MedlineDate></PubDate></JournalIssue>
<Title>Fen Review</Title></Journal><ArticleTitle><i>Café</i> fens in winter</ArticleTitle><Pagination><MedlinePgn>105-9</MedlinePgn></Pagination>
<ELocationID EIdType="doi">10.5555/Fen.25</ELocationID><Abstract><AbstractText>We survey fens.</AbstractText></Abstract>
<AuthorList><Author><LastName>Orlu</LastName><ForeName>Petra</ForeName><AffiliationInfo><Affiliation>Fen University, Leeds, UK.</Affiliation>
<Identifier Source="ROR">https://ror.org/012345678</Identifier></AffiliationInfo></Author>
<Author><LastName>Dask</LastName><ForeName>Mira</ForeName><Identifier Source="ORCID">0000000218250097</Identifier></Author></AuthorList>
<DataBankList><DataBank><DataBankName>ClinicalTrials.gov</DataBankName><AccessionNumberList><AccessionNumber>NCT09000001</AccessionNumber></AccessionNumberList></DataBank></DataBankList></Article>
<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"><PMID>9</PMID></CommentsCorrections></CommentsCorrectionsList>
<MeshHeadingList><MeshHeading><DescriptorName>Wetlands</DescriptorName><QualifierName>history</QualifierName></MeshHeading></MeshHeadingList>
<KeywordList Owner="NOTNLM"><Keyword>peat</Keyword><Keyword>cold climate</Keyword></KeywordList></MedlineCitation>
<PubmedData><ReferenceList><ReferenceList><Reference><Citation>Quenby RL. Bog oak.</Citation><ArticleIdList><ArticleId IdType="doi">10.5555/oak</ArticleId>
<ArticleId IdType="pubmed">77</ArticleId></ArticleIdList></Reference></ReferenceList></ReferenceList></PubmedData></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>654321</PMID><Book><BookTitle>Moss clocks</BookTitle><PubDate><Year>2011</Year></PubDate></Book></BookDocument></PubmedBookArticle>
</PubmedArticleSet>
`,
  "csl-json": `[
  {
    "type": "article-journal", "title": "Café fens in winter", "DOI": "10.5555/Fen.25",
    "author": [{"family": "Orlu", "given": "Petra"}, {"family": "Dask", "given": "Mira"}],
    "issued": {"date-parts": [["2014", 3, 5]]}, "container-title": "Fen Review", "volume": 2, "issue": "3",
    "page": "105–109", "abstract": "We survey fens.", "keyword": "peat, cold climate"
  },
  {"type": "book", "title": "Moss clocks", "issued": {"raw": "2011"}}
]
`,
  jsonl: `{"id":"doi:0","source_id":"W17","doi":"10.5555/fen.25","title":"Café fens in winter","year":2014,"authors":["Orlu, Petra","Dask, Mira"],"venue":"Fen Review","volume":"2","issue":"3","first_page":"105","last_page":"109","abstract":"We survey fens.","keywords":["peat","cold climate"]}
{"id":"tt:0","source_id":null,"doi":null,"title":"Moss clocks","year":2011,"authors":[],"keywords":[]}
`,
  "openalex-jsonl": `{"id":"https://openalex.org/W17","doi":"https://doi.org/10.5555/fen.25","title":"Café fens in winter","publication_year":2014,"authorships":[{"author":{"display_name":"Petra Orlu"}},{"author":{"display_name":"Mira Dask"}}],"primary_location":{"source":{"display_name":"Fen Review"}},"biblio":{"volume":"2","issue":"3","first_page":"105","last_page":"109"},"abstract_inverted_index":{"We":[0],"survey":[1],"fens.":[2]},"referenced_works":["https://openalex.org/W1"]}
{"id":"https://openalex.org/W18","title":"Moss clocks","publication_year":2011}
`,
};

/** Two invented trials with one title, in each register's formats. */
export const TRIALS = {
  "clinicaltrials-csv": `NCT Number,Study Title,Study URL,Brief Summary,Conditions,Sponsor,Collaborators,Start Date
NCT09000001,Velmarin in Marsh Fever,https://clinicaltrials.gov/study/NCT09000001,Follows NCT09000009 in Marsh Fever.,Marsh Fever|Chills,Aldor Hospital,,2022-12-25
NCT09000002,Velmarin in Marsh Fever,https://clinicaltrials.gov/study/NCT09000002,In children.,Marsh Fever,Belmar Clinic,Fen Fund,2023-08
`,
  "clinicaltrials-csv, before 2023": `Rank,NCT Number,Title,Status,Conditions,Interventions,Sponsor/Collaborators,Start Date,First Posted,URL
1,NCT09000001,Velmarin in Marsh Fever,Recruiting,Marsh Fever|Chills,Drug: Velmarin,Aldor Hospital,"December 25, 2022","May 3, 2021",https://ClinicalTrials.gov/show/NCT09000001
2,NCT09000002,Velmarin in Marsh Fever,Withdrawn,Marsh Fever,Drug: Velmarin,Belmar Clinic|Fen Fund,,"August 1, 2023",https://ClinicalTrials.gov/show/NCT09000002
`,
  "clinicaltrials-json": `[{"protocolSection":{"identificationModule":{"nctId":"NCT09000001","briefTitle":"Velmarin in Marsh Fever"},
"statusModule":{"startDateStruct":{"date":"2022-12-25"}},"sponsorCollaboratorsModule":{"leadSponsor":{"name":"Aldor Hospital"}},
"descriptionModule":{"briefSummary":"Adults with Marsh Fever."},"conditionsModule":{"conditions":["Marsh Fever","Chills"]}}},
{"protocolSection":{"identificationModule":{"nctId":"NCT09000002","briefTitle":"Velmarin in Marsh Fever"},"statusModule":{"startDateStruct":{"date":"2023-08"}}}}]
`,
  "ictrp-csv": `TrialID,Last Refreshed on,Public title,Scientific title,Primary sponsor,Date registration,Date registration3,Source Register,web address,Condition
NCT09000001,3 May 2024,Velmarin in Marsh Fever,A phase 2 trial,Aldor Hospital,25/12/2022,20221225,ClinicalTrials.gov,https://clinicaltrials.gov/show/NCT09000001,Marsh Fever;Chills
NCT09000002,3 May 2024,,Velmarin in Marsh Fever,Belmar Clinic,01/08/2023,20230801,ClinicalTrials.gov,,Marsh Fever
`,
  "ictrp-xml": `<?xml version='1.0' encoding='UTF-8' ?>
<Trials_downloaded_from_ICTRP><Trial><TrialID>NCT09000001
</TrialID><Public_title>Velmarin in Marsh Fever</Public_title><Primary_sponsor>Aldor Hospital</Primary_sponsor><Acronym/>
<Date_registration3>20221225</Date_registration3><web_address>https://clinicaltrials.gov/show/NCT09000001</web_address><Condition>Marsh Fever&lt;br&gt;Chills</Condition></Trial>
<Trial><TrialID>NCT09000002</TrialID><Public_title>Velmarin in Marsh Fever</Public_title><Date_registration3>20230801</Date_registration3></Trial>
</Trials_downloaded_from_ICTRP>
`,
};
