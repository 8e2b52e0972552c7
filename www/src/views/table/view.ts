import type { ViewDefinition } from "../registry.ts";

export default { title: "Table", order: 11, load: () => import("./Table.tsx") } satisfies ViewDefinition;
