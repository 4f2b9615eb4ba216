import "./play.css";

import { Alert, Button, Group, Paper, Skeleton, Stack, Tabs } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { FolderOpen, Play as PlayIcon, TriangleAlert } from "lucide-react";
import { lazy, Suspense, useDeferredValue, useMemo, useState } from "react";
import type { LoaderFunctionArgs } from "react-router";

import { catalogQuery } from "../../api/queries";
import type { Run } from "../../api/types";
import { queries } from "../../app/queries";
import { oneOf, useUrlState } from "../../shared/browser/useUrlState";
import { WithSources } from "../../shared/catalog/WithSources";
import { WorkerNotice } from "../../shared/runs/WorkerNotice";
import { Page } from "../../shared/ui/Layout";
import { Empty, Failure } from "../../shared/ui/States";
import { dateTime } from "../../shared/values/format";
import { Actions, useActions } from "./Actions";
import type { Spot } from "./editor/CodeEditor";
import { Workspace } from "./editor/Workspace";
import { firstFile } from "./files";
import { baseQuery, playgroundQuery, type Trial } from "./queries";
import { Details } from "./results/Details";
import { Figures, rowName } from "./results/Figures";
import { CheckSteps, diagnosticsOf, Problems } from "./results/Problems";
import { SettingsBar } from "./results/Settings";
import { StartDialog } from "./starts/StartDialog";
import { baseOf, type Play, usePlay } from "./usePlay";

const BinaryTab = lazy(() => import("./BinaryTab"));

const VIEW = { tab: "sources", file: "" };

/** What the page needs is at hand before it is drawn. Nothing that is at hand is waited for. */
export async function loader({ params, request }: LoaderFunctionArgs) {
  const base = baseOf(params.id, new URL(request.url).searchParams.get("start"));
  void queries.prefetchQuery(playgroundQuery);
  await Promise.all([
    queries.prefetchQuery(baseQuery(base)),
    queries.prefetchQuery({ ...catalogQuery, staleTime: Infinity }),
  ]);
  return null;
}

export { PlayPage as Component };

function PlayPage() {
  const play = usePlay();
  const { folder, stored, isEdited, check } = play;
  const refusal = useQuery(playgroundQuery).data?.refusal;
  const [view, setView] = useUrlState(VIEW);
  const tab = oneOf(view.tab, ["sources", "binary"]);
  const [isChoosing, setIsChoosing] = useState(false);
  const actions = useActions(play);

  const run = () => {
    actions.act.reset();
    play.ask({});
  };
  useWindowEvent("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || tab !== "sources") return;
    event.preventDefault();
    if (!event.repeat && !refusal && !isChoosing) run();
  });

  let subtitle = "Edit an instruction or its firmware, see cycles and gates, and send the link.";
  if (stored) {
    const version = `${folder.name}, version ${stored.id.slice(0, 8)}, stored ${dateTime(stored.created_at)}`;
    subtitle = `${version}${isEdited ? ", with your edits" : ""}.`;
  }
  const buttons = (
    <>
      <Button
        variant="default"
        leftSection={<FolderOpen size={16} />}
        onClick={() => setIsChoosing(true)}
      >
        Start from…
      </Button>
      <Actions {...actions} />
      <Button
        leftSection={<PlayIcon size={15} />}
        aria-keyshortcuts="Control+Enter"
        title="Ctrl+Enter"
        disabled={!!refusal}
        loading={check.isPending}
        onClick={run}
      >
        Check and measure
      </Button>
    </>
  );
  return (
    <Page title="Playground" subtitle={subtitle} actions={tab === "sources" && buttons}>
      {refusal && (
        <Alert color="yellow" icon={<TriangleAlert size={18} />}>
          {refusal} You can still read, edit and download the files.
        </Alert>
      )}
      <Tabs value={tab} onChange={(tab) => setView({ tab: tab ?? VIEW.tab })}>
        <Tabs.List aria-label="What you bring">
          <Tabs.Tab value="sources">Your sources</Tabs.Tab>
          <Tabs.Tab value="binary">Your binary</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="sources" pt="md">
          <Sources
            {...{ play, file: view.file, isRefused: !!refusal }}
            error={check.error ?? actions.act.error}
            onFile={(file) => setView({ file })}
          />
        </Tabs.Panel>
        <Tabs.Panel value="binary" pt="md">
          <Suspense fallback={<Skeleton height={320} />}>
            {tab === "binary" && (
              <WithSources id={stored?.id}>
                <BinaryTab isRefused={!!refusal} sources={stored?.id} />
              </WithSources>
            )}
          </Suspense>
        </Tabs.Panel>
      </Tabs>
      {isChoosing && (
        <Suspense>
          <StartDialog
            onClose={() => setIsChoosing(false)}
            onUploaded={(uploaded) => {
              setIsChoosing(false);
              play.ask({ uploaded });
            }}
          />
        </Suspense>
      )}
    </Page>
  );
}

interface Props {
  play: Play;
  file: string;
  isRefused: boolean;
  error: Error | null;
  onFile: (file: string) => void;
}

/** The cycles that the version before gave for the same work on the same platform. */
function useCyclesBefore(trial?: Trial) {
  const [seen, setSeen] = useState<{ sources: string; work: string; cycles: number }[]>([]);
  const run = trial?.rows[0]?.run;
  if (!trial || !run?.result) return undefined;
  const work = JSON.stringify({ ...run.spec, sources: null });
  const now = { sources: trial.sources, work, cycles: run.result.cycles };
  const same = seen.filter((each) => each.work === work);
  const index = same.findIndex(({ sources }) => sources === now.sources);
  if (index < 0) setSeen([...seen, now]);
  return (index < 0 ? same.at(-1) : same[index - 1])?.cycles;
}

function Sources({ play, file, isRefused, error, onFile }: Props) {
  const { files, folder, stored, isEdited, check, stop, settings } = play;
  const trial = play.trial.data;
  const diagnostics = useMemo(() => diagnosticsOf(stored, trial), [stored, trial]);
  const [spot, setSpot] = useState<Spot>();
  const [picked, setPicked] = useState(0);
  const before = useCyclesBefore(trial);
  const isThere = Object.hasOwn(files, file) || Object.hasOwn(folder.generated, file);
  const path = isThere ? file : firstFile(Object.keys(files), "extension.toml" in folder.generated);
  const open = (place: Spot) => {
    onFile(place.file!);
    setSpot(place);
  };

  const wasAsked = !!trial?.check;
  const shown = trial?.rows[picked]?.run?.result ? picked : 0;
  const row = trial?.rows[shown];
  const [last, setLast] = useState<{ run: Run; name: string }>();
  const run = row?.run?.result ? row.run : undefined;
  if (run && run.id !== last?.run.id) setLast({ run, name: rowName(trial!, row!) });
  // The figures are drawn first. The last listing holds its place until the next is loaded.
  const details = useDeferredValue(last);
  const isComing = trial?.finished === false && !row?.run?.error;
  return (
    <Stack>
      <div className="play-panes">
        <Workspace {...{ play, path, diagnostics, spot }} onOpen={open} />
        <Stack
          component="section"
          aria-label="Results"
          gap="xs"
          miw={0}
          data-version={trial?.sources}
        >
          <SettingsBar
            settings={{ ...settings, ...(check.isPending && check.variables.changes) }}
            trial={trial}
            disabled={isRefused}
            onChange={(changes) => play.ask({ changes })}
          />
          <Failure error={error ?? play.trial.error ?? stop.error} />
          {!!stored?.notices?.length && <Alert color="gray">{stored.notices.join(" ")}</Alert>}
          {trial?.finished === false && <WorkerNotice />}
          {isEdited && (wasAsked || diagnostics.length > 0) && (
            <Alert color="gray" p="xs" role="status">
              You have edited since. What follows is of version {stored!.id.slice(0, 8)}.
            </Alert>
          )}
          <Problems diagnostics={diagnostics} onOpen={open} />
          {trial?.check && (
            <Group justify="space-between" align="flex-start" wrap="nowrap" gap="xs">
              <CheckSteps check={trial.check} />
              {!trial.finished && (
                <Button
                  variant="default"
                  size="compact-xs"
                  flex="none"
                  onClick={() => stop.mutate()}
                >
                  Stop
                </Button>
              )}
            </Group>
          )}
          {trial?.rows[0]?.run ? (
            <Figures {...{ trial, before, shown }} isOurs={check.isSuccess} onShow={setPicked} />
          ) : (
            !stored?.diagnostics.length && (
              <Paper>
                <Empty title={trial?.subject === null ? "Nothing to measure" : "Not measured yet"}>
                  {trial?.subject === null
                    ? trial.notices?.join(" ")
                    : "Check and measure gives cycles, memory, area and a timing check on the core's RTL, beside software and the built-in extensions."}
                </Empty>
              </Paper>
            )
          )}
        </Stack>
      </div>
      {details && (run || isComing) && (
        <Details {...details} isStale={details.run.id !== run?.id} />
      )}
    </Stack>
  );
}
