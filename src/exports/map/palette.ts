import { clamp } from "../../domain/networks/layout/geometry.js";
import type { Status } from "../../domain/records/decision.js";

/**
 * One colour for each named cluster. The first seven are Okabe and Ito's, which stay distinct under the common kinds of
 * colour blindness (the yellow is darkened). The other seven differ from those in lightness as well as in hue.
 */
export const CLUSTER_COLOURS = [
  ...["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#d9c91c"],
  ...["#332288", "#882255", "#86c440", "#7a5230", "#a04fe0", "#00494d", "#ff6f7d"],
];

/** The viridis colour scale, which runs from dark to light. */
const SCALE_COLOURS = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"];

export const STATUS_COLOURS: Record<Status, string> = {
  accepted: "#0072b2",
  candidate: "#e69f00",
  rejected: "#882255",
};

export const GREY = "#b4b9c0";
export const RETRACTED_RED = "#c1121f";
export const INK = "#1c2430";
export const FAINT_INK = "#5b6572";
export const BACKGROUND = "#ffffff";
export const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";

const readChannel = (colour: string, index: number): number => Number.parseInt(colour.slice(index, index + 2), 16);

/** Blends two hex colours. A `share` of 0 gives `from`, and 1 gives `to`. */
export function mix(from: string, to: string, share: number): string {
  const mixed = [1, 3, 5].map((index) =>
    Math.round(readChannel(from, index) * (1 - share) + readChannel(to, index) * share),
  );
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** The colour at a point of the scale. `share` runs from 0 (lowest) to 1 (highest). */
export function getScaleColour(share: number): string {
  const position = clamp(share, 0, 1) * (SCALE_COLOURS.length - 1);
  const below = Math.min(Math.floor(position), SCALE_COLOURS.length - 2);
  return mix(SCALE_COLOURS[below], SCALE_COLOURS[below + 1], position - below);
}

/** The pale shade of a cluster's colour that is drawn behind its nodes. */
export const getClusterFill = (colour: string): string => mix(colour, BACKGROUND, 0.92);

/** The background of a cluster's label: its colour, darkened enough for white text to be readable. */
export function getClusterLabelColour(colour: string): string {
  const brightness =
    (0.3 * readChannel(colour, 1) + 0.59 * readChannel(colour, 3) + 0.11 * readChannel(colour, 5)) / 255;
  return mix(colour, "#000000", Math.max(1 - 0.37 / brightness, 0));
}

/** A node's fill. Small nodes are paler, so that large ones stand out and labels stay readable over the rest. */
export const getNodeColour = (colour: string, shareOfLargest: number): string =>
  mix(colour, BACKGROUND, 0.55 * Math.max(1 - 1.4 * shareOfLargest, 0.15));
