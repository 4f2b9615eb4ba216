import { Alert, Skeleton, Tabs } from "@mantine/core";
import { usePrefetchQuery, useSuspenseQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { Suspense } from "react";
import { useParams } from "react-router";

import { profileQuery, runQuery, textsQuery, useCatalog } from "../../api/queries";
import { isFinished, type Result, type Run } from "../../api/types";
import { useExactAreas } from "../../shared/area/area";
import { oneOf, useUrlState } from "../../shared/browser/useUrlState";
import { runName } from "../../shared/catalog/names";
import { SourcesNotice, WithSources } from "../../shared/catalog/WithSources";
import { processCautions } from "../../shared/energy/notes";
import {
  askedPrices,
  defaultProfile,
  PRICING_DEFAULTS,
  pricingOf,
  refusedPrices,
} from "../../shared/energy/prices";
import { RunStatus } from "../../shared/runs/RunStatus";
import { WorkerNotice } from "../../shared/runs/WorkerNotice";
import { Page } from "../../shared/ui/Layout";
import { dateTime } from "../../shared/values/format";
import { Console } from "./binary/Console";
import { cautions } from "./cautions";
import { Disassembly } from "./code/Disassembly";
import { NO_PLACE, type Place } from "./code/lines";
import { SourceTab } from "./code/SourceTab";
import { usePicks } from "./code/useReveal";
import { KeyFigures } from "./KeyFigures";
import { InSetColor, settingsOf } from "./parts";
import { ProfileTab } from "./profile/ProfileTab";
import { RunActions } from "./RunActions";
import { Shares } from "./profile/Shares";
import { CountersTab } from "./tabs/CountersTab";
import { Inputs } from "./tabs/Inputs";
import { ProvenanceTab } from "./tabs/ProvenanceTab";
import { TimingTab } from "./tabs/TimingTab";
import { WaveformTab } from "./tabs/WaveformTab";
import { Unfinished } from "./Unfinished";

const DEFAULTS = { tab: "profile", zoom: "", ...NO_PLACE, ...PRICING_DEFAULTS };

const TABS = {
  profile: "Profile",
  disassembly: "Disassembly",
  counters: "Counters and sizes",
  source: "Source",
  provenance: "Inputs and verification",
  timing: "Timing check",
  waveform: "Waveform",
};

/** A binary has no sources or known inputs here, and is not run again for an analysis. */
const BINARY_TABS = {
  profile: TABS.profile,
  disassembly: TABS.disassembly,
  counters: TABS.counters,
  console: "Console",
  provenance: "Provenance",
};

export default function RunPage() {
  const { data: stored } = useSuspenseQuery(runQuery(useParams().id!));
  return (
    <WithSources id={stored.spec.sources}>
      <View stored={stored} />
    </WithSources>
  );
}

function View({ stored }: { stored: Run }) {
  const catalog = useCatalog();
  const run = useExactAreas([stored])[0]!;
  const [asked] = useUrlState(PRICING_DEFAULTS);
  const pricing = pricingOf(
    run.result?.energy ?? defaultProfile(catalog),
    asked,
    catalog.technologies,
  );
  return (
    <Page
      title={runName(catalog, run.spec)}
      subtitle={
        <>
          <RunStatus run={run} /> · {settingsOf(catalog, run.spec)} · {dateTime(run.created_at)}
        </>
      }
      actions={<RunActions key={run.id} run={run} prices={askedPrices(asked, pricing)} />}
    >
      <SourcesNotice runs={[run]} />
      {run.result ? (
        <Measured key={run.id} run={run} result={run.result} />
      ) : (
        <>
          {!isFinished(run) && <WorkerNotice />}
          <Unfinished run={run} />
          <Console run={run} />
          {Object.keys(run.spec.inputs).length > 0 && <Inputs run={run} />}
        </>
      )}
    </Page>
  );
}

function Measured({ run, result }: { run: Run; result: Result }) {
  const catalog = useCatalog();
  usePrefetchQuery(textsQuery(run.id, "sources.json"));
  const { data: profile } = useSuspenseQuery(profileQuery(run.id));
  const [state, update] = useUrlState(DEFAULTS);
  const tabs = run.spec.binary ? BINARY_TABS : TABS;
  const tab = oneOf(state.tab, ["profile", ...(Object.keys(tabs) as (keyof typeof panels)[])]);
  const [picks, setPicks] = usePicks(Boolean(state.function || state.address));
  const move = (changes: Partial<typeof DEFAULTS>) => {
    update({ ...NO_PLACE, ...changes });
    setPicks((picks) => picks + 1);
  };
  const openTab = (tab: string | null) => {
    update({ tab: tab ?? DEFAULTS.tab });
    setPicks(0);
  };
  const openCode = (place: Partial<Place>) => move({ tab: "disassembly", ...place });
  const code = (
    <Disassembly run={run} profile={profile} place={state} picks={picks} onMove={update} />
  );
  const panels = {
    profile: (
      <ProfileTab
        profile={profile}
        view={state}
        onFrame={(name, zoom) => move({ function: name, zoom })}
        onZoomOut={() => update({ zoom: "" })}
        onOpen={(name) => openCode({ function: name })}
      >
        {state.function && code}
      </ProfileTab>
    ),
    disassembly: code,
    counters: <CountersTab spec={run.spec} result={result} />,
    source: (
      <SourceTab
        runId={run.id}
        profile={profile}
        file={state.file}
        onFile={(file) => update({ file })}
        onOpen={openCode}
      />
    ),
    console: <Console run={run} />,
    provenance: <ProvenanceTab run={run} result={result} />,
    timing: <TimingTab run={run} result={result} profile={profile} onOpen={openCode} />,
    waveform: <WaveformTab run={run} cycles={result.cycles} />,
  };
  const pricing = pricingOf(result.energy, state, catalog.technologies);
  const warnings = [
    ...cautions(catalog, run.spec, result),
    ...refusedPrices(state, catalog.technologies),
    ...processCautions([result], pricing),
  ];
  return (
    <>
      {warnings.length > 0 && (
        <Alert color="yellow" icon={<TriangleAlert size={18} />}>
          {warnings.join(" ")}
        </Alert>
      )}
      <KeyFigures run={run} result={result} pricing={pricing} onPrice={update} />
      <Shares result={result} />
      <Tabs value={tab} onChange={openTab}>
        <Tabs.List aria-label="Details">
          {Object.entries(tabs).map(([id, name]) => (
            <Tabs.Tab key={id} value={id}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={tab} pt="md">
          <InSetColor spec={run.spec}>
            <Suspense fallback={<Skeleton height={320} />}>{panels[tab]}</Suspense>
          </InSetColor>
        </Tabs.Panel>
      </Tabs>
    </>
  );
}
