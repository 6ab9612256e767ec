import * as z from "zod";

export const referenceMatching = z
  .object({
    total: z.int(),
    matched: z.int().describe("Cite a paper of the library, or a work that another paper cites or OpenAlex describes"),
    in_library: z.int().describe("Of those matched, cite a paper of the library"),
    unmatched: z.int().describe("Cite a work that no other paper's text cites"),
    unidentified: z.int().describe("Say too little to name one work, and link nothing"),
  })
  .describe("What became of the references that files spell out, over the whole library");
