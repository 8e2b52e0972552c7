import type { ViewDefinition } from "../registry.ts";

export default {
  title: "Builtins",
  order: 45,
  inputs: [".c"],
  load: () => import("./Builtins.tsx"),
} satisfies ViewDefinition;
