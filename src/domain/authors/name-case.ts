import { isCapitals } from "../common/text.js";

/** Turns `MCDONALD` into `McDonald`. Web of Science writes the names in older records in capitals. */
export const toNameCase = (name: string): string =>
  isCapitals(name)
    ? name
        .replace(/(?<=\p{L})\p{Lu}/gu, (letter) => letter.toLowerCase())
        .replace(/(?<=\bMc)\p{Ll}/gu, (letter) => letter.toUpperCase())
    : name;
