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
