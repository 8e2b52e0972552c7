import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./server.ts";

/** Where the manual supposes the site to be. */
export const EXAMPLE_SITE = "https://example.org/tdlab/";

export const manualPage = (name: string) => readFileSync(join(REPOSITORY, "docs", name), "utf8");

/** Each fenced block's opening words and its text. */
export const blocks = (name: string) =>
  [...manualPage(name).matchAll(/^(`{3,})(.*?)\n(.*?)^\1$/gms)].map(([, , words, text]) => ({ words, text }));

export const blocksOf = (name: string, language: string) =>
  blocks(name).flatMap(({ words, text }) => (words === language ? text : []));
