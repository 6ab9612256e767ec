import type { View } from "./view.js";

export const add: View<"skill add"> = (data, terminal) => [
  `${data.already_present ? "The skill is already in" : data.preview ? "Would install the skill in" : "Installed the skill in"} ${terminal.path(data.install_path)}`,
  !data.preview && "Restart the agent, then ask it for a literature review.",
];

export const providers: View<"skill providers"> = (data, terminal) => [
  terminal.table(
    ["Provider", "With --project", "Otherwise", { title: "For", elastic: true }],
    data.providers.map((provider) => [provider.name, provider.project_root, provider.user_root, provider.description]),
  ),
  terminal.next(`b2g skill add --provider ${data.default_provider}`),
];

/** Standard output belongs to the protocol. */
export const serve: View<"skill serve"> = () => [];
