import type { ViewDefinition } from "../registry.ts";

export default {
  title: "Select",
  order: 50,
  inputs: [".mir", ".hooks"],
  load: () => import("./Select.tsx"),
} satisfies ViewDefinition;
