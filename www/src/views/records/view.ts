import type { ViewDefinition } from "../registry.ts";

export default { title: "Records", order: 10, load: () => import("./Records.tsx") } satisfies ViewDefinition;
