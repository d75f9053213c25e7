import { defineConfig } from "@playwright/test";
import { findChromium } from "./tools/chromium.ts";

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/playwright",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "dot",
  timeout: 60_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: findChromium() } },
  projects: [
    { name: "static", testIgnore: "server.spec.ts" },
    // The other tests are of the page's own behaviour, which does not depend on the engine.
    { name: "served", grep: /server\.spec|@engine/ },
  ],
});
