import { clamped } from "../../domain/networks/layout/geometry.js";
import type { Status } from "../../domain/records/decision.js";

/** Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness. The yellow is darkened. */
export const CLUSTER_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#d9c91c"];

/** Viridis, which is ordered by lightness. */
export const YEAR_COLOURS = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"];

export const STATUS_COLOURS: Record<Status, string> = {
  accepted: "#0072b2",
  candidate: "#e69f00",
  rejected: "#882255",
};

export const GREY = "#b4b9c0";
export const RETRACTED_RED = "#c1121f";
export const INK = "#1c2430";
export const FAINT_INK = "#5b6572";
export const PAPER = "#ffffff";
export const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";

const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);

/** `from`, moved by `share` of the way to `to`. */
export function mix(from: string, to: string, share: number): string {
  const mixed = [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** `share` runs from 0 (oldest) to 1 (newest). */
export function yearColour(share: number): string {
  const place = clamped(share, 0, 1) * (YEAR_COLOURS.length - 1);
  const below = Math.min(Math.floor(place), YEAR_COLOURS.length - 2);
  return mix(YEAR_COLOURS[below], YEAR_COLOURS[below + 1], place - below);
}

/** The shades of a cluster's colour: behind its nodes, and for its name. */
export const clusterFill = (colour: string): string => mix(colour, PAPER, 0.92);

/** Darkened as far as white letters on it need. */
export function nameColour(colour: string): string {
  const brightness = (0.3 * channel(colour, 1) + 0.59 * channel(colour, 3) + 0.11 * channel(colour, 5)) / 255;
  return mix(colour, "#000000", Math.max(1 - 0.37 / brightness, 0));
}

/** Small nodes are paler, so that large ones lead the eye and labels can be read over the rest. */
export const nodeColour = (colour: string, shareOfLargest: number): string =>
  mix(colour, PAPER, 0.55 * Math.max(1 - 1.4 * shareOfLargest, 0.15));
