// The browser's side of benchmarks/dashboard.py: node benchmark.js URL COMPARISON_ID OUTPUT_FILE
/* global document, performance, requestAnimationFrame */
import { writeFileSync } from "node:fs";
import process from "node:process";

import { chromium } from "@playwright/test";

import { launchOptions } from "./chromium.js";

const ROUNDS = 5;
const [url, id, output] = process.argv.slice(2);
const browser = await chromium.launch(launchOptions);

/** From the start of the navigation to the frame after the table and every chart are drawn. */
async function timeToDraw(page, view) {
  await page.goto(`${url}/c/${id}?${view}`, { waitUntil: "commit" });
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const check = () => {
          const charts = [...document.querySelectorAll('div[role="img"]')];
          const drawn = charts.length > 0 && charts.every((chart) => "drawn" in chart.dataset);
          requestAnimationFrame(drawn ? () => resolve(performance.now()) : check);
        };
        check();
      }),
  );
}

const first = await browser.newPage();
await first.goto(url, { waitUntil: "networkidle" });
const scriptBytes = await first.evaluate(() =>
  performance
    .getEntriesByType("resource")
    .filter(({ name }) => name.endsWith(".js"))
    .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
);
await first.close();

const milliseconds = {};
const record = (name, time) => (milliseconds[name] ??= []).push(time);
for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage();
  record("link opened with an empty browser cache", await timeToDraw(page, ""));
  for (const chart of ["size", "overview", "heatmap", "pareto"]) {
    record(`page load with scripts cached, ${chart}`, await timeToDraw(page, `chart=${chart}`));
  }
  await page.close();
}
await browser.close();
writeFileSync(output, JSON.stringify({ scriptBytes, milliseconds }));
