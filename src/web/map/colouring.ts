// The choices of the map's "Colour by" menu: cluster, year and decision.
import { STATUSES } from "../../domain/records/decision.js";
import type { Drawing, DrawnNode } from "../../exports/map/drawing.js";
import { GREY, STATUS_COLOURS, YEAR_COLOURS, yearColour } from "../../exports/map/palette.js";
import { faint, h, styled, swatch } from "../common/dom.js";

/** A way to colour nodes. `key` builds its legend. */
export type Colouring = { getColour(node: DrawnNode): string; key(): HTMLElement[] };

export const STATUS_LABELS = { accepted: "Accepted", candidate: "Undecided", rejected: "Rejected" };

const createLegendEntry = (colour: string, text: string): HTMLElement => h("span", {}, swatch(colour), text);

function colourByYear({ nodes }: Drawing): Colouring | undefined {
  const years = nodes.flatMap((node) => node.year ?? []).sort((a, b) => a - b);
  if (years.length === 0) return undefined;
  // The scale starts at the 5th percentile. Otherwise a few very old works would leave all the rest one colour.
  const [first, last] = [years[Math.floor(years.length * 0.05)], years[years.length - 1]];
  const ramp = { background: `linear-gradient(to right, ${YEAR_COLOURS.join(", ")})` };
  return {
    getColour: ({ year }) => (year === undefined ? GREY : yearColour((year - first) / (last - first || 1))),
    key: () => [
      faint(first > years[0] ? `≤ ${first}` : String(first)),
      styled(h("span", { className: "ramp" }), ramp),
      faint(String(last)),
      ...(years.length < nodes.length ? [createLegendEntry(GREY, "Unknown")] : []),
    ],
  };
}

function colourByDecision({ nodes }: Drawing): Colouring | undefined {
  const present = STATUSES.filter((status) => nodes.some((node) => node.status === status));
  if (present.length === 0) return undefined;
  return {
    getColour: ({ status }) => (status ? STATUS_COLOURS[status] : GREY),
    key: () => [
      ...present.map((status) => createLegendEntry(STATUS_COLOURS[status], STATUS_LABELS[status])),
      ...(nodes.some((node) => !node.status) ? [createLegendEntry(GREY, "Not in the library")] : []),
    ],
  };
}

export const BY_CLUSTER: Colouring = { getColour: (node) => node.colour, key: () => [] };

/** The colourings, keyed by the menu's option values. One is undefined if no node has the data that it needs. */
export const listColourings = (drawing: Drawing): Record<string, Colouring | undefined> => ({
  cluster: BY_CLUSTER,
  year: colourByYear(drawing),
  decision: colourByDecision(drawing),
});
