// The browser's side of benchmarks/playground.py: node benchmark-playground.js OUTPUT_FILE SERVER ROUNDS
/* global addEventListener, document, performance, requestAnimationFrame, setTimeout, window */
import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import process from "node:process";

import { chromium } from "@playwright/test";

import { launchOptions } from "./chromium.js";

const [output, server, rounds] = process.argv.slice(2);
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
page.setDefaultTimeout(300_000);

/** Runs in the page. Each time is from the key to the end of a painted frame of the new version. */
function watch() {
  const results = document.querySelector('[aria-label="Results"]');
  const before = results.dataset.version;
  const figure = (label) => results.querySelector(`[aria-label="${label}"] .value`)?.textContent;
  const painted = (start, holds) =>
    new Promise((resolve, reject) => {
      const check = () => {
        const isNew = results.dataset.version && results.dataset.version !== before;
        const problems = results.querySelector('[aria-label="Problems"]');
        if (problems) reject(new Error(problems.textContent));
        else if (isNew && holds()) setTimeout(() => resolve(performance.now() - start));
        else requestAnimationFrame(check);
      };
      requestAnimationFrame(check);
    });
  window.times = new Promise((resolve) => {
    const pressed = ({ key, timeStamp }) =>
      key === "Enter" &&
      resolve(
        Promise.all([
          painted(timeStamp, () => figure("Cycles") && figure("Timing check")),
          painted(timeStamp, () => /\d/.test(figure("Added area (GE)"))),
          painted(timeStamp, () => /All \d+ checks passed/.test(results.textContent)),
        ]),
      );
    addEventListener("keydown", pressed, { capture: true });
  });
}

/** Each edit changes what is compiled, and not only a comment, so that no build can be reused. */
const EDITS = {
  unit: [
    "extension.toml",
    (text, n) => text.replace(/^result = .*/m, `result = "rol(rs1 ^ ${n}, imm) ^ rol(${n}, imm)"`),
  ],
  firmware: [
    "chacha_step.h",
    (text, n) => text.replace(/d \^ a.*, amount/, `d ^ a ^ ${n} ^ ${n}, amount`),
  ],
};

async function edit(what) {
  const [path, change] = EDITS[what];
  await page.getByRole("group", { name: "Files" }).getByRole("button", { name: path }).click();
  const editor = page.getByRole("textbox", { name: `Text of ${path}` });
  const text = (await editor.locator(".cm-line").allTextContents()).join("\n");
  await editor.press("Control+a");
  await page.keyboard.insertText(change(text, randomInt(2 ** 30)));
  await page.evaluate(watch);
  await page.keyboard.press("Control+Enter");
  const [result, area, checked] = await page.evaluate(() => window.times);
  return { result, area, checked };
}

await page.goto(`${server}/play`);
// The rivals are measured, and each of the worker's processes loads its code.
for (let round = 0; round < 2; round++) await edit("unit");
const times = {};
for (const what of Object.keys(EDITS))
  for (let round = 0; round < Number(rounds); round++) (times[what] ??= []).push(await edit(what));
await browser.close();
writeFileSync(output, JSON.stringify(times));
