import type { CommandName, DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";

/** Lines that belong together. Empty and false blocks are left out; a blank line parts the others. */
export type Block = string | readonly string[] | false | null | undefined;

/** A result for people: the details, a one-line summary, then the likely next command. Its strings are safe to print. */
export type View<Name extends CommandName> = (data: DataOf<Name>, terminal: Terminal) => Block[];
