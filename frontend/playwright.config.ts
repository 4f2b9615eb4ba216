import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { defineConfig } from "@playwright/test";

import { launchOptions } from "./e2e/chromium.js";
import { TOKEN } from "./e2e/token";

// Playwright's workers load this file too, and only the first process starts servers.
if (!process.env.E2E_DATA) {
  const folder = (process.env.E2E_DATA = mkdtempSync(join(tmpdir(), "isebench-e2e-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
}

const server = (command: string, name: string, ready: RegExp, settings = {}) => ({
  command: `exec ../.venv/bin/python -P -m isebench_worker ${command} --port=0`,
  env: {
    ISEBENCH_DATA_DIR: join(process.env.E2E_DATA!, name),
    ISEBENCH_DATABASE_URL: "",
    TTY_COMPATIBLE: "0",
    ISEBENCH_REDIS_URL: `unix://${process.env.E2E_DATA}/absent.sock`,
    // Enough for the secure boot example, and low enough for a test to make a run fail.
    ISEBENCH_MAX_CYCLES: "32000000",
    ISEBENCH_TOKEN: "",
    ...settings,
  },
  // Playwright puts the named group into the environment.
  wait: { stdout: ready },
  timeout: 300_000,
  gracefulShutdown: { signal: "SIGINT" as const, timeout: 20_000 },
});

export default defineConfig({
  testDir: "e2e",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  // These take about a minute each, and CI has no time for them.
  grepInvert: process.env.TEST_ALL ? [] : [/light, 1280 px wide/, /in a shell, the tutorial/],
  reporter: "list",
  use: { baseURL: process.env.STACK_URL, launchOptions },
  webServer: [
    server("up", "stack", /ready at (?<stack_url>\S+)/),
    server("api --log-level=error", "alone", /listening at (?<workerless_url>\S+)/),
    server("api --log-level=error", "shared", /listening at (?<shared_url>\S+)/, {
      ISEBENCH_TOKEN: TOKEN,
    }),
    server("api --log-level=error", "private", /listening at (?<private_url>\S+)/, {
      ISEBENCH_TOKEN: TOKEN,
      ISEBENCH_PRIVATE: "true",
    }),
  ],
});
