import type { DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";

export const saturationTable = ({ saturation }: Pick<DataOf<"status">, "saturation">, terminal: Terminal): string[] =>
  terminal.table(
    ["Chain", "New", "Accepted", "Undecided", "Capped"],
    saturation.rounds.map((one) => [one.iteration, one.new_candidates, one.accepted, one.undecided, one.capped]),
  );
