import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { contentSecurityPolicy } from "./build/content-security-policy.ts";
import { embedLoader } from "./build/embed-loader.ts";
import { PACK_CACHE } from "./src/page/pack-cache.ts";

const here = (path: string) => resolve(import.meta.dirname, path);
const { version } = JSON.parse(readFileSync(here("../web/pkg/package.json"), "utf8"));
/** The output of `cargo xtask packs`. */
const packs = process.env.TDLAB_PACKS ?? here("generated");

export default defineConfig({
  base: "./",
  publicDir: resolve(packs, "public"),
  resolve: {
    alias: {
      "tdlab/records": here("../web/pkg/records.js"),
      tdlab: here("../web/pkg/index.js"),
      "pack-catalogue": resolve(packs, "packs.json"),
    },
  },
  define: { "import.meta.env.TDLAB_VERSION": JSON.stringify(version) },
  worker: { format: "es" },
  preview: { cors: true },
  build: {
    // The first releases with light-dark().
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    // One style sheet, which an embed links into its shadow root.
    cssCodeSplit: false,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: [here("index.html"), here("embed.html")] },
  },
  plugins: [
    contentSecurityPolicy(),
    embedLoader(here("src/embed/element.ts")),
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg,txt}"],
        maximumFileSizeToCacheInBytes: 32 << 20,
        navigateFallback: null,
        inlineWorkboxRuntime: true,
        skipWaiting: true,
        clientsClaim: true,
        runtimeCaching: [{ urlPattern: /\.pack$/, handler: "CacheFirst", options: { cacheName: PACK_CACHE } }],
      },
    }),
  ],
});
