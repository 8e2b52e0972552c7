import type { ViewDefinition } from "../registry.ts";

export default { title: "Diff", order: 14, load: () => import("./Diff.tsx") } satisfies ViewDefinition;
