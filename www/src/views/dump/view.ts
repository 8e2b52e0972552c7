import type { ViewDefinition } from "../registry.ts";

export default { title: "Dump", order: 15, load: () => import("./Dump.tsx") } satisfies ViewDefinition;
