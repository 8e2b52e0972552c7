/** The cache in which the service worker keeps packs. */
export const PACK_CACHE = "tdlab-packs";
