import { expect, type Page } from "@playwright/test";

export const editor = (page: Page, path: string) =>
  page.getByRole("textbox", { name: `Text of ${path}` });

export async function openFile(page: Page, path: string) {
  await page.getByRole("group", { name: "Files" }).getByRole("button", { name: path }).click();
  await editor(page, path).click();
}

export async function replaceFile(page: Page, path: string, text: string) {
  await openFile(page, path);
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export const VERSION = /\/play\/[0-9a-f]{64}/;

/** Returns the new version's link. */
export async function checkEdits(page: Page) {
  const before = new URL(page.url()).pathname;
  await page.keyboard.press("Control+Enter");
  await expect(page).toHaveURL(({ pathname }) => pathname !== before && VERSION.test(pathname));
  return page.url();
}
