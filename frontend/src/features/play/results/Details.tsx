import { Anchor, Group, Skeleton, Tabs } from "@mantine/core";
import { usePrefetchQuery, useSuspenseQuery } from "@tanstack/react-query";
import { memo, Suspense, useState } from "react";
import { Link } from "react-router";

import { profileQuery, textsQuery } from "../../../api/queries";
import type { Run } from "../../../api/types";
import { Disassembly } from "../../run/code/Disassembly";
import { NO_PLACE, type Place } from "../../run/code/lines";
import { InSetColor } from "../../run/parts";
import { TimingTab } from "../../run/tabs/TimingTab";

interface Props {
  /** One that succeeded. */
  run: Run;
  name: string;
  /** It is of an earlier version, and stands in until the present one has a result. */
  isStale: boolean;
}

/** One run's instructions and timing check, as its own page has them. */
export const Details = memo(function Details({ run, name, isStale }: Props) {
  usePrefetchQuery(textsQuery(run.id, "sources.json"));
  const [chosen, setTab] = useState<string | null>("code");
  const tab = run.result!.timing_check ? chosen : "code";
  return (
    <Tabs value={tab} onChange={setTab} inert={isStale} opacity={isStale ? 0.35 : 1}>
      <Group justify="space-between" gap="xs">
        <Tabs.List aria-label={`Details of ${name}`}>
          <Tabs.Tab value="code">Disassembly of {name}</Tabs.Tab>
          {run.result!.timing_check && <Tabs.Tab value="timing">Timing check</Tabs.Tab>}
        </Tabs.List>
        <Anchor component={Link} to={`/runs/${run.id}`} size="sm">
          The run's page, with its profile and energy
        </Anchor>
      </Group>
      <Tabs.Panel value={tab!} pt="md">
        <InSetColor spec={run.spec}>
          <Suspense fallback={<Skeleton height={420} />}>
            <Panel run={run} isTiming={tab === "timing"} onCode={() => setTab("code")} />
          </Suspense>
        </InSetColor>
      </Tabs.Panel>
    </Tabs>
  );
});

function Panel({ run, isTiming, onCode }: { run: Run; isTiming: boolean; onCode: () => void }) {
  const { data: profile } = useSuspenseQuery(profileQuery(run.id));
  const [picked, setPicked] = useState({ runId: run.id, ...NO_PLACE });
  // The function stays in view from one version to the next. An address means nothing there.
  const isKept = profile.functions.some(({ name }) => name === picked.function);
  const place =
    picked.runId === run.id ? picked : { ...NO_PLACE, function: isKept ? picked.function : "" };
  const move = (changes: Partial<Place>) =>
    setPicked((now) => ({ ...(now.runId === run.id ? now : place), runId: run.id, ...changes }));
  const open = (changes: Partial<Place>) => {
    move({ ...NO_PLACE, ...changes });
    onCode();
  };
  return isTiming ? (
    <TimingTab run={run} result={run.result!} profile={profile} onOpen={open} />
  ) : (
    <Disassembly run={run} profile={profile} place={place} picks={0} onMove={move} />
  );
}
