/**
 * What was typed and not yet stored, kept in the browser.
 *
 * A draft belongs to its base, a stored version or a place to start, and holds only the files that
 * differ from it. So Back shows the version before, and a large library costs no room.
 */
import { useSyncExternalStore } from "react";

export type Files = Record<string, string>;

export interface Draft {
  name: string;
  /** Null for a file that was deleted. Empty for a version that was only stored from here. */
  changes: Record<string, string | null>;
  savedAt: number;
}

const PREFIX = "isebench-draft:";
const MOST_VERSIONS = 30;

const listeners = new Set<() => void>();
const known = new Map<string, Draft | undefined>();
/** The bases whose drafts the browser had no room for. */
const unkept = new Set<string>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

const notify = () => listeners.forEach((listener) => listener());

// Two tabs on one base share its draft, so that neither writes over what the other has typed.
globalThis.addEventListener?.("storage", ({ key }) => {
  const base = key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined;
  if (base && !unkept.has(base) && known.delete(base)) notify();
});
globalThis.addEventListener?.("beforeunload", (event) => unkept.size && event.preventDefault());

export function draftOf(base: string) {
  if (!known.has(base)) {
    try {
      const draft = JSON.parse(localStorage.getItem(PREFIX + base) ?? "null") as Draft | null;
      known.set(base, draft?.changes ? draft : undefined);
    } catch {
      known.set(base, undefined);
    }
  }
  return known.get(base);
}

export function keep(base: string, name: string, changes: Draft["changes"]) {
  // A stored version stays in the list of recent ones. An untouched place to start does not.
  const isWorthKeeping = Object.keys(changes).length > 0 || !base.includes("/");
  const draft = isWorthKeeping ? { name, changes, savedAt: Date.now() } : undefined;
  known.set(base, draft);
  try {
    if (draft) localStorage.setItem(PREFIX + base, JSON.stringify(draft));
    else localStorage.removeItem(PREFIX + base);
    unkept.delete(base);
  } catch {
    if (hasEdits(draft)) unkept.add(base);
    else unkept.delete(base);
  }
  notify();
}

export const hasEdits = (draft?: Draft) => Object.keys(draft?.changes ?? {}).length > 0;

export const useDraft = (base: string) => useSyncExternalStore(subscribe, () => draftOf(base));

export const useIsUnkept = (base: string) =>
  useSyncExternalStore(subscribe, () => unkept.has(base));

/** Each base with its draft, the latest first. */
export function recent() {
  const bases = new Set(known.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) bases.add(key.slice(PREFIX.length));
  } catch {
    // The browser keeps nothing for this site.
  }
  const drafts = [...bases].flatMap((base) => {
    const draft = draftOf(base);
    return draft ? [{ base, ...draft }] : [];
  });
  return drafts.toSorted((a, b) => b.savedAt - a.savedAt);
}

/** The server still has them. A draft with edits is never dropped. */
export function forgetOldVersions() {
  const versions = recent().filter((draft) => !hasEdits(draft));
  for (const { base } of versions.slice(MOST_VERSIONS)) {
    known.delete(base);
    try {
      localStorage.removeItem(PREFIX + base);
    } catch {
      // It was never kept.
    }
  }
}

export function changesFrom(base: Files, files: Files): Draft["changes"] {
  const deleted = Object.keys(base).filter((path) => !Object.hasOwn(files, path));
  return Object.fromEntries([
    ...deleted.map((path) => [path, null]),
    ...Object.entries(files).filter(([path, text]) => base[path] !== text),
  ]) as Draft["changes"];
}

export function withChanges(base: Files, draft?: Pick<Draft, "changes">): Files {
  const entries = Object.entries({ ...base, ...draft?.changes });
  return Object.fromEntries(entries.filter(([, text]) => text !== null)) as Files;
}
