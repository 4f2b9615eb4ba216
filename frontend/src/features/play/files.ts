/** A plug-in's files: their order, their names, and their way in and out as an archive. */
import type { Files } from "./drafts";
import type { Playground } from "./queries";

type Rules = Pick<Playground, "suffixes" | "bare_names" | "max_files" | "max_source_bytes">;

const ORDER = [/^extension\.toml$/, /\.s?vh?$/, /^model\.py$/, /^algorithm\.toml$/, /\.(c|s)$/i];

/** The unit, its model, and then the firmware. */
export function inOrder(paths: string[]) {
  const rank = (path: string) => {
    const index = ORDER.findIndex((pattern) => pattern.test(path));
    return index < 0 ? ORDER.length : index;
  };
  return paths.toSorted((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

/** The one that an author is likeliest to change first. */
export function firstFile(paths: string[], isSimpleUnit: boolean) {
  const code = isSimpleUnit ? [] : paths.filter((path) => /\.(s?v|c|s|h|inc)$/i.test(path));
  return inOrder(code.length ? code : paths)[0];
}

export const cleanPath = (typed: string) => typed.trim().replaceAll("\\", "/").replace(/^\.\//, "");

const isHidden = (path: string) => /(^|\/)(\.|__)/.test(path);

function isKept(path: string, { suffixes, bare_names }: Rules) {
  const name = path.split("/").at(-1)!.toLowerCase();
  return !isHidden(path) && (suffixes.some((s) => name.endsWith(s)) || bare_names.includes(name));
}

/** Why a file cannot have this path beside the others, if so. The server has the last word. */
export function pathProblem(path: string, others: string[], rules: Rules) {
  if (!path.split("/").every((step) => /^\w[\w.+-]*$/.test(step)) || isHidden(path))
    return "A name has letters, digits and _ . + -, and starts with a letter or a digit. Use / for a folder.";
  if (!isKept(path, rules)) return `A source file ends in one of ${rules.suffixes.join(" ")}`;
  const lower = `${path.toLowerCase()}/`;
  const clash = others.find((other) => {
    const theirs = `${other.toLowerCase()}/`;
    return theirs.startsWith(lower) || lower.startsWith(theirs);
  });
  return clash && `${clash} is there already.`;
}

async function zipOf(entries: Record<string, Uint8Array>) {
  const { zipSync } = await import("fflate");
  return new Blob([zipSync(entries)], { type: "application/zip" });
}

export function zipOfFiles(folder: string, files: Files) {
  const encoder = new TextEncoder();
  const entries = Object.entries(files).map(([path, text]) => [
    `${folder}/${path}`,
    encoder.encode(text),
  ]);
  return zipOf(Object.fromEntries(entries) as Record<string, Uint8Array>);
}

/** The server reads the bytes, so a folder, its zip file and `isebench push` give one version. */
export async function zipOfFolder(picked: File[], rules: Rules) {
  const pathOf = (file: File) => file.webkitRelativePath || file.name;
  // The folder's own name may be any.
  const inner = (file: File) => pathOf(file).replace(/^[^/]*\//, "");
  const kept = picked.filter((file) => isKept(inner(file), rules));
  const bytes = kept.reduce((sum, { size }) => sum + size, 0);
  if (kept.length > rules.max_files || bytes > rules.max_source_bytes) {
    const amount = (files: number, size: number) =>
      `${files.toLocaleString("en-US")} files and ${size.toLocaleString("en-US")} bytes`;
    throw new Error(
      `The folder has ${amount(kept.length, bytes)} of sources. The limits are ${amount(rules.max_files, rules.max_source_bytes)}.`,
    );
  }
  // Other files go by name alone, so that the server can say what it left out.
  const others = picked.filter((file) => !isHidden(inner(file)) && !isKept(inner(file), rules));
  const names = others
    .slice(0, 10 * rules.max_files)
    .map((file) => [inner(file), new Uint8Array()] as const);
  const read = async (file: File) =>
    [inner(file), new Uint8Array(await file.arrayBuffer())] as const;
  const entries = [...(await Promise.all(kept.map(read))), ...names];
  return zipOf(Object.fromEntries(entries));
}
