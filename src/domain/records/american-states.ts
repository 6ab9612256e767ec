// Recognizes an American address that ends with the state's code and omits the country.

/**
 * Codes that are also those of a country or of another country's province: MI is Michigan and Milan, WA is Washington
 * and Western Australia. Each has the first digits of the state's ZIP codes, and its main university towns.
 */
const SHARED_CODES = new Map(
  Object.entries({
    AL: "3[56]|Birmingham|Tuscaloosa|Auburn|Huntsville|Mobile",
    AR: "7[12]|Little Rock|Fayetteville",
    CA: "9[0-6]|Los Angeles|San \\w+|Santa \\w+|Berkeley|Stanford|Palo Alto|Pasadena|Davis|Irvine|La Jolla|Sacramento|Oakland|Riverside|Duarte",
    CO: "8[01]|Denver|Boulder|Aurora|Fort Collins|Golden",
    CT: "06|New Haven|West Haven|Hartford|Storrs|Farmington",
    DE: "19|Newark|Wilmington",
    GA: "3[01]|Atlanta|Athens|Augusta|Savannah|Macon|Decatur",
    ID: "83|Boise|Idaho Falls",
    IL: "6[0-2]|Chicago|Urbana|Champaign|Evanston|Argonne|Maywood",
    IN: "4[67]|Indianapolis|Bloomington|West Lafayette|Notre Dame",
    MA: "0[12]|Boston|Cambridge|Worcester|Amherst|Medford|Waltham|Woods Hole|Charlestown|Springfield|Lowell|Belmont",
    ME: "0[34]|Portland|Orono|Bar Harbor",
    MI: "4[89]|Ann Arbor|Detroit|Lansing|Grand Rapids|Kalamazoo|Houghton|Royal Oak|Dearborn|Flint",
    MO: "6[3-5]|Louis|Kansas City|Columbia|Rolla",
    MS: "3[89]|Jackson|Starkville|Hattiesburg",
    MT: "59|Bozeman|Missoula",
    PA: "1[5-9]|Philadelphia|Pittsburgh|Hershey|University Park|State College|Bethlehem|Danville",
    RI: "02|Providence|Kingston",
    SC: "29|Charleston|Columbia|Clemson|Greenville",
    TN: "3[78]|Nashville|Memphis|Knoxville|Oak Ridge|Chattanooga",
    VA: "2[0-4]|Richmond|Charlottesville|Blacksburg|Norfolk|Arlington|Fairfax|Alexandria|Reston|Williamsburg",
    VT: "05|Burlington",
    WA: "9[89]|Seattle|Pullman|Spokane|Tacoma|Redmond|Richland",
  }).map(([code, signs]) => {
    const [zip, ...towns] = signs.split("|");
    return [code, new RegExp(`\\b(?:(?:${towns.join("|")}), ?${code}|${code},? ${zip}\\d{3})\\b`, "i")];
  }),
);

const STATE_CODE =
  /^(A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])(?:\.?$| \d{5}\b)/;

/** Whether `part` of `address` is an American state's code. Returns `undefined` if it is no such code anywhere. */
export function isAmericanState(part: string, address: string): boolean | undefined {
  const code = STATE_CODE.exec(part)?.[1];
  return code === undefined ? undefined : (SHARED_CODES.get(code)?.test(address) ?? true);
}
