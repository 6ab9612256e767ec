import type { ProtocolWriter } from "../../service/screening/ports.js";
import type { Sql } from "../database/sql.js";

export const createProtocolStore = (sql: Sql): ProtocolWriter => ({
  async protocol() {
    const [latest] = await sql.rows<{ version: number; body: string; stored_at: string }>(
      "SELECT version, body, stored_at FROM protocols ORDER BY version DESC LIMIT 1",
    );
    return latest && { protocol: JSON.parse(latest.body), version: latest.version, stored_at: latest.stored_at };
  },

  addProtocol: (version, protocol, { at, run }) =>
    sql.append("protocols", (row) => row(version, JSON.stringify(protocol), at, run)),
});
