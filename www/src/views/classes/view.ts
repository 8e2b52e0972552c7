import type { ViewDefinition } from "../registry.ts";

export default { title: "Classes", order: 13, load: () => import("./Classes.tsx") } satisfies ViewDefinition;
