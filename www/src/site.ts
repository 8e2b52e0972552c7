/** Every script is built into assets/, one level below the site's root. */
const ROOT = new URL(/* @vite-ignore */ "..", import.meta.url);

/** The address of one of the site's files, also from an embed on another site. */
export const siteUrl = (path: string): string => new URL(path, ROOT).href;
