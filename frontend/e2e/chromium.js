import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));

/** The system's Chromium, or the one that ISEBENCH_CHROMIUM names, kept off the network. */
export const launchOptions = {
  executablePath:
    process.env.ISEBENCH_CHROMIUM ??
    ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
};
