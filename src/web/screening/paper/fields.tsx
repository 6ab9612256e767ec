import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { FieldType, Protocol } from "../../../domain/screening/protocol.js";
import { parseFieldValue } from "../../../domain/studies/fields.js";
import type { PagePaper } from "../../../service/screening/page/ports.js";
import { setField } from "../state/changes.js";
import { useSession } from "../state/session.js";
import { leaveOnEnter } from "../state/use-keys.js";

function Field({ paper, name, type }: { paper: PagePaper; name: string; type: FieldType }): VNode {
  const { log } = useSession();
  const id = useId();
  const stored = Object.hasOwn(paper.extracted, name) ? String(paper.extracted[name]) : "";
  const [typed, setTyped] = useState(stored);
  const [problem, setProblem] = useState<string>();
  // The message goes as soon as typing starts. If it went on leaving the box, it would move the button being clicked.
  function edit(text: string): void {
    setTyped(text);
    setProblem(undefined);
  }
  function save(text: string): void {
    const parsed = parseFieldValue(name, type, text);
    setTyped(text);
    setProblem(parsed.problem);
    if (parsed.problem === undefined && (parsed.value ?? "") !== stored)
      log.add([setField(paper, name, parsed.value ?? "")]);
  }
  return (
    <div class="field">
      <label for={id}>{name}</label>
      {Array.isArray(type) ? (
        <select id={id} value={typed} onChange={(event) => save(event.currentTarget.value)}>
          {["", ...type].map((value) => (
            <option key={value} value={value}>
              {value}
            </option>
          ))}
        </select>
      ) : (
        <input
          id={id}
          value={typed}
          inputMode={type === "number" ? "decimal" : "text"}
          autocomplete="off"
          aria-invalid={problem !== undefined}
          onInput={(event) => edit(event.currentTarget.value)}
          onKeyDown={leaveOnEnter}
          onBlur={(event) => save(event.currentTarget.value)}
        />
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

/** The protocol's fields for one paper. A value is checked and saved when its box is left. */
export function Fields({ paper, fields }: { paper: PagePaper; fields: Protocol["fields"] }): VNode | null {
  const entries = Object.entries(fields);
  if (entries.length === 0) return null;
  return (
    <section>
      <h3>Extracted data</h3>
      {entries.map(([name, type]) => (
        <Field key={name} paper={paper} name={name} type={type} />
      ))}
    </section>
  );
}
