import { counted, grouped } from "../../domain/text.js";
import type { ReferenceMatching } from "../../service/ports/tallies.js";

export const matchingSummary = ({ total, matched, in_library, unmatched, unidentified }: ReferenceMatching): string =>
  `Of the library's ${counted(total, "reference")} in text, ${grouped(matched)} matched ` +
  `(${grouped(in_library)} to its own papers), ${grouped(unmatched)} cite a work that no other paper does, ` +
  `and ${grouped(unidentified)} say too little to identify.`;
