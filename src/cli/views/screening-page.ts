import type { View } from "./common.js";

export const serve: View<"curate serve"> = ({ url, by }) => [
  `Open this address in a browser to screen${by ? ` as ${by}` : ""}:`,
  // A list of lines is never wrapped, so the address can be copied whole.
  [`  ${url}`],
  "It works on this computer only. Ctrl-C stops the server.",
];
