/** The playground's state: the files as they are typed, and the way from those to a trial. */
import { useMutation, useQuery, useQueryClient, useSuspenseQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useRef } from "react";
import { useNavigate, useParams } from "react-router";

import { ApiError } from "../../api/client";
import { useUrlState } from "../../shared/browser/useUrlState";
import {
  changesFrom,
  draftOf,
  type Files,
  forgetOldVersions,
  hasEdits,
  keep,
  useDraft,
  withChanges,
} from "./drafts";
import {
  baseQuery,
  cancelTrial,
  type Choice,
  FIRST_START,
  isStored,
  type StoredSources,
  storeFiles,
  submitTrial,
  type Trial,
  trialQuery,
} from "./queries";

const NO_SUBJECT = { algorithm: "", operation: "", style: "" };
const NO_SETTINGS = { ...NO_SUBJECT, payload: "", core: "", memory: "", compiler: "" };
const DEFAULTS = { ...NO_SETTINGS, start: FIRST_START };

/** What the link says to measure on. Each is empty for its default. */
export type Settings = typeof NO_SETTINGS;

export function choiceOf({
  style,
  memory,
  algorithm,
  operation,
  payload,
  core,
  compiler,
}: Settings) {
  const named = { algorithm, operation, payload, core, compiler };
  const fields = Object.entries({ ...named, implementation: style, memory_system: memory });
  return Object.fromEntries(fields.filter(([, value]) => value)) as Choice;
}

/** An edit, or another core, may have taken away what the link names. */
async function submitFitting(id: string, settings: Settings): Promise<[Trial, Settings]> {
  try {
    return [await submitTrial(id, choiceOf(settings)), settings];
  } catch (error) {
    const field = error instanceof ApiError ? error.field : undefined;
    const isSubject = ["algorithm", "operation", "implementation"].includes(field ?? "");
    if (!isSubject || !(settings.algorithm || settings.operation || settings.style)) throw error;
    return submitFitting(id, { ...settings, ...NO_SUBJECT, payload: "" });
  }
}

export const baseOf = (id: string | undefined, start: string | null) =>
  id?.toLowerCase() ?? (start?.includes("/") ? start : start ? `template/${start}` : FIRST_START);

const whereWeAre = () =>
  `${location.pathname} ${new URLSearchParams(location.search).get("start")}`;

interface Asked {
  changes?: Partial<Settings>;
  /** In place of the files in the editor. */
  uploaded?: StoredSources;
}

/** A version that is stored, and that the page is about to show in place of its base. */
interface Heir {
  of: string;
  version: StoredSources;
  sent: Files;
  /** Clears the base's draft, which is in the version now. */
  settle: () => void;
}

export function usePlay() {
  const queries = useQueryClient();
  const navigate = useNavigate();
  const [{ start, ...settings }] = useUrlState(DEFAULTS);
  const base = baseOf(useParams().id, start);
  const { data: folder } = useSuspenseQuery(baseQuery(base));
  const draft = useDraft(base);
  const files = useMemo(() => withChanges(folder.files, draft), [folder, draft]);
  const stored = isStored(folder) ? folder : undefined;
  const trial = useQuery({
    ...trialQuery(stored?.id ?? "", choiceOf(settings)),
    enabled: stored?.diagnostics.length === 0,
  });
  /** The trial that this page started last, and that the next version makes needless. */
  const started = useRef<[string, Choice]>(undefined);
  const heir = useRef<Heir>(undefined);

  /** From the store, since a key may have been pressed after the page was last drawn. */
  const typed = () => withChanges(folder.files, draftOf(base));

  /** What is typed while a version is on its way becomes a draft on that version. */
  function handOn() {
    const { of, version, sent } = heir.current ?? {};
    if (of === base) keep(version!.id, version!.name, changesFrom(sent!, typed()));
  }

  function edit(change: (files: Files) => Files) {
    keep(base, folder.name, changesFrom(folder.files, change(typed())));
    handOn();
  }

  useEffect(() => {
    if (heir.current?.version.id === base) heir.current.settle();
    heir.current = undefined;
  }, [base]);

  async function open(version: StoredSources, chosen: Settings, sent?: Files) {
    const query = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
    // The user may have moved on while the version was on its way.
    const now = new URLSearchParams(location.search);
    for (const name of sent ? ["tab", "file"] : ["tab"])
      if (now.has(name)) query.set(name, now.get(name)!);
    if (sent && version.id === base) keep(base, folder.name, changesFrom(sent, typed()));
    else if (sent) {
      // An earlier visit may have left edits on that version. They take the place of those sent.
      const earlier = draftOf(version.id);
      const left = hasEdits(earlier) ? withChanges(version.files, earlier) : folder.files;
      const settle = () => keep(base, folder.name, changesFrom(folder.files, left));
      heir.current = { of: base, version, sent, settle };
      handOn();
    }
    const to = { pathname: `/play/${version.id}`, search: String(query) };
    await navigate(to, { replace: version.id === base, preventScrollReset: true });
  }

  async function measure(version: StoredSources, wanted: Settings) {
    const before = started.current;
    if (before && before[0] !== version.id) {
      started.current = undefined;
      if (queries.getQueryData(trialQuery(...before).queryKey)?.finished === false)
        void cancelTrial(...before).catch(() => undefined);
    }
    if (version.diagnostics.length) return wanted;
    const [answer, chosen] = await submitFitting(version.id, wanted);
    started.current = [version.id, choiceOf(chosen)];
    const { queryKey } = trialQuery(...started.current);
    await queries.cancelQueries({ queryKey });
    queries.setQueryData(queryKey, answer);
    return chosen;
  }

  /** Stores the files, has them checked and measured, and shows that version. */
  const check = useMutation({
    mutationFn: async ({ changes, uploaded }: Asked) => {
      const [from, sent] = [whereWeAre(), uploaded ? undefined : typed()];
      const unchanged = hasEdits(draftOf(base)) ? undefined : stored;
      const version = uploaded ?? unchanged ?? (await storeFiles(sent!));
      queries.setQueryData(baseQuery(version.id).queryKey, version);
      if (!draftOf(version.id)) keep(version.id, version.name, {});
      forgetOldVersions();
      let chosen = uploaded ? NO_SETTINGS : { ...settings, ...changes };
      try {
        chosen = await measure(version, chosen);
      } finally {
        // Its user may have gone elsewhere meanwhile.
        if (whereWeAre() === from) await open(version, chosen, sent);
      }
      return { version, chosen };
    },
  });

  // One check at a time, and then the one that was asked for meanwhile.
  const waiting = useRef<Asked>(undefined);
  const { isPending, mutate } = check;
  useEffect(() => {
    if (isPending || heir.current || !waiting.current) return;
    mutate(waiting.current);
    waiting.current = undefined;
  }, [isPending, mutate, base]);
  function ask(asked: Asked) {
    if (!isPending && !heir.current) return mutate(asked);
    waiting.current = { ...asked, changes: { ...waiting.current?.changes, ...asked.changes } };
  }

  const stop = useMutation({
    mutationFn: async () => {
      const asked = [stored!.id, choiceOf(settings)] as const;
      queries.setQueryData(trialQuery(...asked).queryKey, await cancelTrial(...asked));
    },
  });
  const isEdited = hasEdits(draft);
  return { base, folder, stored, files, isEdited, settings, trial, edit, ask, check, stop };
}

export type Play = ReturnType<typeof usePlay>;
