import { defineConfig } from "@playwright/test";
import { findChromium } from "./support/browsers.ts";

export default defineConfig({
  outputDir: "../../target/browser-tests",
  reporter: "list",
  workers: 1,
  // Generous, for loaded machines. No test asserts how long something takes.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    actionTimeout: 45_000,
    // Only offline.spec.ts lets the site cache itself.
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium(), args: ["--disable-quic"] },
  },
});
