import type { VNode } from "preact";
import { parseTags, tagKey } from "../../../domain/studies/tags.js";
import type { PagePaper } from "../../../service/screening/page/ports.js";
import { Key } from "../key.js";
import { addTags, removeTag } from "../state/changes.js";
import { useSession } from "../state/session.js";
import { leaveOnEnter } from "../state/use-keys.js";

/** A paper's tags, and a box that adds what was typed into it on Enter or when it is left. */
export function Tags({ paper }: { paper: PagePaper }): VNode {
  const { log } = useSession();
  function addTyped(input: HTMLInputElement): void {
    const added = parseTags(input.value).filter((tag) => !paper.tags.map(tagKey).includes(tagKey(tag)));
    input.value = "";
    if (added.length > 0) log.add([addTags(paper, added)]);
  }
  return (
    <div class="field">
      <label for="tag">
        Tags <Key name="T" />
      </label>
      <input
        id="tag"
        aria-keyshortcuts="t"
        placeholder="Add a tag"
        autocomplete="off"
        onKeyDown={leaveOnEnter}
        onBlur={(event) => addTyped(event.currentTarget)}
      />
      <div class="tags">
        {paper.tags.map((tag) => (
          <button key={tag} type="button" class="badge" onClick={() => log.add([removeTag(paper, tag)])}>
            <span class="unseen">Remove the tag </span>
            <bdi>{tag}</bdi> <span aria-hidden="true">×</span>
          </button>
        ))}
      </div>
    </div>
  );
}
