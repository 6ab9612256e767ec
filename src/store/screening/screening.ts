import type { ScreeningWriter } from "../../service/screening/ports.js";
import type { Sql } from "../database/sql.js";
import { createDecisionStore } from "./decisions.js";
import { createProposalStore } from "./proposals.js";
import { createProtocolStore } from "./protocols.js";

export const createScreeningStore = (sql: Sql): ScreeningWriter => ({
  ...createDecisionStore(sql),
  ...createProposalStore(sql),
  ...createProtocolStore(sql),
});
