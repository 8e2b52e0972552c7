import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./server.ts";

export const EXAMPLES = join(REPOSITORY, "www/examples");

export const exampleFile = (id: string, name: string) => readFileSync(join(EXAMPLES, id, name), "utf8");
