export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The site did not deliver one of its own files, perhaps because it has been updated since this page loaded. */
export class MissingAssetError extends Error {}
