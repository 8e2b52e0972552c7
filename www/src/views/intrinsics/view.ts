import type { ViewDefinition } from "../registry.ts";

export default {
  title: "Intrinsics",
  order: 40,
  inputs: [".ll"],
  load: () => import("./Intrinsics.tsx"),
} satisfies ViewDefinition;
