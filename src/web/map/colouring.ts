import { STATUSES } from "../../domain/records/decision.js";
import type { Drawing, DrawnNode } from "../../exports/map/drawing.js";
import { GREY, STATUS_COLOURS, YEAR_COLOURS, yearColour } from "../../exports/map/palette.js";
import { faint, h, styled, swatch } from "../common/dom.js";

export type Colouring = { colourOf(node: DrawnNode): string; key(): HTMLElement[] };

export const STATUS_WORDS = { accepted: "Accepted", candidate: "Undecided", rejected: "Rejected" };

const keyLine = (colour: string, text: string): HTMLElement => h("span", {}, swatch(colour), text);

function byYear({ nodes }: Drawing): Colouring | undefined {
  const years = nodes.flatMap((node) => node.year ?? []).sort((a, b) => a - b);
  if (years.length === 0) return undefined;
  // A few old classics would otherwise leave all the rest one colour.
  const [first, last] = [years[Math.floor(years.length * 0.05)], years[years.length - 1]];
  const ramp = { background: `linear-gradient(to right, ${YEAR_COLOURS.join(", ")})` };
  return {
    colourOf: ({ year }) => (year === undefined ? GREY : yearColour((year - first) / (last - first || 1))),
    key: () => [
      faint(first > years[0] ? `≤ ${first}` : String(first)),
      styled(h("span", { className: "ramp" }), ramp),
      faint(String(last)),
      ...(years.length < nodes.length ? [keyLine(GREY, "Unknown")] : []),
    ],
  };
}

function byDecision({ nodes }: Drawing): Colouring | undefined {
  const present = STATUSES.filter((status) => nodes.some((node) => node.status === status));
  if (present.length === 0) return undefined;
  return {
    colourOf: ({ status }) => (status ? STATUS_COLOURS[status] : GREY),
    key: () => [
      ...present.map((status) => keyLine(STATUS_COLOURS[status], STATUS_WORDS[status])),
      ...(nodes.some((node) => !node.status) ? [keyLine(GREY, "Not in the library")] : []),
    ],
  };
}

export const BY_CLUSTER: Colouring = { colourOf: (node) => node.colour, key: () => [] };

/** By the values of the page's menu. A colouring is missing where no node has what it needs. */
export const colouringsOf = (drawing: Drawing): Record<string, Colouring | undefined> => ({
  cluster: BY_CLUSTER,
  year: byYear(drawing),
  decision: byDecision(drawing),
});
