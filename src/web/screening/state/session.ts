import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Stage } from "../../../domain/records/decision.js";
import { toVoterKey } from "../../../domain/screening/votes.js";
import type { ListQuery, PaperList, Queue } from "../../../service/screening/page/ports.js";
import { ChangeLog } from "./change-log.js";

/** Where papers come from: the server, or the offline file. */
export type PaperSource = {
  loadQueue(stage: Stage, limit: number): Promise<Queue>;
  loadList(query: ListQuery): Promise<PaperList>;
};

/** One person's work on one review. `prefix` starts every key that they have in the browser's storage. */
export type Session = PaperSource & { name: string; prefix: string; log: ChangeLog };

export function createSession(review: string, name: string, createSource: (log: ChangeLog) => PaperSource): Session {
  const prefix = `b2g:${review}:${encodeURIComponent(toVoterKey(name))}:`;
  const log = new ChangeLog(`${prefix}change:`);
  return { name, prefix, log, ...createSource(log) };
}

export const SessionContext = createContext<Session | undefined>(undefined);

export const useSession = (): Session => useContext(SessionContext) as Session;
