import "../ui/base.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App.tsx";
import { currentSession, followAddress } from "./navigation.ts";
import { keepPackOffline, keepSiteOffline, updateSiteOnce } from "./offline.ts";
import { restoreTheme } from "./theme.ts";

/** Without a cache the site still works, online. */
const warnUncached = (error: unknown) => console.warn("tdlab will not work offline:", error);

restoreTheme();
addEventListener("popstate", followAddress);
addEventListener("vite:preloadError", updateSiteOnce);
followAddress();
render(<App />, document.body);

// Caching waits for the first result, so as not to compete with it for the network.
const stopWaiting = effect(() => {
  if (!currentSession.value?.evaluation.value) return;
  keepSiteOffline().catch(warnUncached);
  stopWaiting();
});

effect(() => {
  for (const pack of currentSession.value?.usedPacks.value ?? []) keepPackOffline(pack).catch(warnUncached);
});

effect(() => {
  const status = currentSession.value?.status.value;
  if (status?.kind === "failed" && status.missingAsset) updateSiteOnce();
});
