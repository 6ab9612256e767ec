import type { VNode } from "preact";
import type { Stage } from "../../../domain/records/decision.js";
import type { ListQuery, VoteFilter } from "../../../service/screening/page/ports.js";
import { STAGE_LABELS } from "../labels.js";

const FILTER_LABELS: Record<VoteFilter, string> = {
  all: "All papers",
  voted: "All my votes",
  accepted: "Included by me",
  maybe: "My maybes",
  rejected: "Excluded by me",
  open: "Waiting for me",
};

type SelectProps = { label: string; value: string; options: [string, string][]; onChange(value: string): void };

const Select = ({ label, value, options, onChange }: SelectProps): VNode => (
  <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
    {options.map(([key, text]) => (
      <option key={key} value={key}>
        {text}
      </option>
    ))}
  </select>
);

type Props = { query: ListQuery; stages: Stage[]; tags: string[]; onChange(change: Partial<ListQuery>): void };

export const ListFilters = ({ query, stages, tags, onChange }: Props): VNode => (
  <search class="filters">
    <input
      id="search"
      type="search"
      aria-label="Search"
      placeholder="Words, author, year or DOI"
      maxLength={500}
      value={query.search}
      onInput={(event) => onChange({ search: event.currentTarget.value })}
    />
    <Select
      label="Show"
      value={query.filter}
      options={Object.entries(FILTER_LABELS)}
      onChange={(filter) => onChange({ filter: filter as VoteFilter })}
    />
    {stages.length > 1 && (
      <Select
        label="Stage"
        value={query.stage}
        options={stages.map((stage) => [stage, STAGE_LABELS[stage]])}
        onChange={(stage) => onChange({ stage: stage as Stage })}
      />
    )}
    {(tags.length > 0 || query.tag) && (
      <Select
        label="Tag"
        value={query.tag}
        options={["", ...tags].map((tag) => [tag, tag || "Any tag"])}
        onChange={(tag) => onChange({ tag })}
      />
    )}
  </search>
);
