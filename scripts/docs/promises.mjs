/** Describes a JSON Schema as lines: each key's types, whether it is required, and each enum value. */
function* describeShape(path, schema) {
  const variants = schema.anyOf ?? [schema];
  const types = [...new Set(variants.flatMap(({ type }) => type ?? "any"))].sort();
  yield `${path} is ${types.join(" or ")}`;
  const objects = variants.filter(({ properties }) => properties);
  for (const variant of variants) {
    for (const value of variant.enum ?? []) yield `${path} can be ${JSON.stringify(value)}`;
    if (variant.items) yield* describeShape(`${path}[]`, variant.items);
    for (const [key, property] of Object.entries(variant.properties ?? {})) {
      if (objects.every(({ required }) => required?.includes(key))) yield `${path}.${key} is always there`;
      yield* describeShape(`${path}.${key}`, property);
    }
  }
}

function* describeCommand({ name, flags, output_schema }) {
  yield `${name}: requires ${flags.flatMap((flag) => (flag.required ? flag.name : [])).join(", ") || "nothing"}`;
  for (const { name: flag, key, type, repeats, alias, choices = [] } of flags) {
    yield `${name}: ${flag} is ${key}, ${repeats ? `a list of ${type}` : type}`;
    if (alias) yield `${name}: ${flag} is also ${alias}`;
    for (const choice of choices) yield `${name}: ${flag} takes ${choice}`;
  }
  yield* describeShape(`${name}: data`, output_schema);
}

/** Lists what programs may rely on, from `b2g schema`. A breaking change makes one of these lines disappear. */
export const listPromises = ({ commands, envelope_schema, exit_codes, subcodes, environment }) => [
  ...commands.flatMap((command) => [...describeCommand(command)]),
  ...describeShape("envelope", envelope_schema),
  ...exit_codes.map(({ code, name }) => `exit: ${name} is ${code}`),
  ...subcodes.map(({ subcode, exit_code }) => `exit: ${subcode} is ${exit_code}`),
  ...environment.map(({ name }) => `environment: ${name}`),
];
