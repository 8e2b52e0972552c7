import catalogue from "pack-catalogue";
import { siteUrl } from "../site.ts";

/** `.td` files that the site offers, as xtask/src/packs.rs describes them. */
export interface Pack {
  id: string;
  title: string;
  version: string;
  url: string;
  /** Every path in the pack starts with this. */
  prefix: string;
  /** The file to evaluate, if the pack is a back end. */
  root: string | null;
}

export const packs: Pack[] = catalogue.map(({ file, ...pack }) => ({ ...pack, url: siteUrl(`packs/${file}`) }));

export const headerPacks = packs.filter(({ id }) => id === "llvm" || id === "mlir");

export const findPack = (id: string): Pack | undefined => packs.find((pack) => pack.id === id);

export const versionsOf = (chosen: Pack[]): Record<string, string> =>
  Object.fromEntries(chosen.map(({ id, version }) => [id, version]));

export const defaultPacks = (): Record<string, string> => versionsOf(headerPacks);
