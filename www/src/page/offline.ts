import { type Pack, packs } from "../project/packs.ts";
import { siteUrl } from "../site.ts";
import { PACK_CACHE } from "./pack-cache.ts";

/** Absent on a site without HTTPS, which then needs the network. */
const serviceWorkers: ServiceWorkerContainer | undefined = navigator.serviceWorker;

/** Caches the site, and drops the packs of its earlier releases. */
export async function keepSiteOffline(): Promise<void> {
  if (!serviceWorkers) return;
  await serviceWorkers.register(siteUrl("sw.js"));
  const cache = await caches.open(PACK_CACHE);
  for (const { url } of await cache.keys()) {
    if (url.startsWith(siteUrl("packs/")) && !packs.some((pack) => pack.url === url)) await cache.delete(url);
  }
}

/** On a first visit a pack may be fetched before the service worker is there to see it. */
export async function keepPackOffline({ url }: Pack): Promise<void> {
  if (!serviceWorkers) return;
  const cache = await caches.open(PACK_CACHE);
  if (!(await cache.match(url))) await cache.add(url);
}

/**
 * Fetches the site's latest release and reloads the page, once for each release and address, so that a fault which an
 * update does not cure cannot loop. It resolves only if it does not reload.
 */
export async function updateSiteOnce(): Promise<void> {
  const attempt = `${import.meta.url} ${location.hash.slice(0, 200)}`;
  try {
    if (!navigator.onLine || sessionStorage.getItem("tdlab:updated") === attempt) return;
    const registration = await serviceWorkers?.getRegistration();
    await registration?.update();
    await settled(registration?.installing ?? registration?.waiting);
    sessionStorage.setItem("tdlab:updated", attempt);
  } catch {
    // The site cannot be reached, so the caller's own message is all there is to say.
    return;
  }
  location.reload();
  await new Promise(() => {});
}

async function settled(worker: ServiceWorker | null | undefined): Promise<void> {
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}
