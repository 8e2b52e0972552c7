import { defineConfig } from "@playwright/test";
import tests from "./playwright.config.ts";

/** For `cargo xtask bench`. These files print figures, which no test may depend on. */
export default defineConfig(tests, { testMatch: "*.bench.ts" });
