import { useState } from "preact/hooks";
import { getErrorMessage } from "../../../domain/common/errors.js";
import { sendCommand } from "./api.js";
import { useSession } from "./session.js";

export type CommandRunner = { run(command: string, input: object): void; isBusy: boolean; message?: string };

/**
 * Runs a command and waits for it. Rulings, merges and links go this way, and not through the change log, because
 * they rest on what the library holds now and should not be replayed later.
 */
export function useCommand(onDone: () => void): CommandRunner {
  const { name } = useSession();
  const [state, setState] = useState<Omit<CommandRunner, "run">>({ isBusy: false });
  async function run(command: string, input: object): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      const { warnings } = await sendCommand(command, { ...input, by: name });
      setState({ isBusy: false, message: warnings.join(" ") });
      onDone();
    } catch (error) {
      setState({ isBusy: false, message: `Not saved. ${getErrorMessage(error)}` });
    }
  }
  return { ...state, run };
}
