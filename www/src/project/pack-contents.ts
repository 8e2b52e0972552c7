import { MissingAssetError } from "../errors.ts";
import type { Pack } from "./packs.ts";

const loadedPacks = new Map<string, Promise<Record<string, string>>>();

export function loadPack(pack: Pack): Promise<Record<string, string>> {
  const loading =
    loadedPacks.get(pack.url) ??
    downloadPack(pack).catch(() => {
      loadedPacks.delete(pack.url);
      throw new MissingAssetError(`The pack “${pack.title}” could not be downloaded. Are you offline?`);
    });
  loadedPacks.set(pack.url, loading);
  return loading;
}

async function downloadPack(pack: Pack): Promise<Record<string, string>> {
  const { body } = await fetch(pack.url);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
}
