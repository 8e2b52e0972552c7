import type { ViewDefinition } from "../registry.ts";

export default { title: "Encoding", order: 12, load: () => import("./Encodings.tsx") } satisfies ViewDefinition;
