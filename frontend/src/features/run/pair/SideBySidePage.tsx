import { Alert, Anchor, Button, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { useSuspenseQueries } from "@tanstack/react-query";
import { ArrowLeftRight, TriangleAlert } from "lucide-react";
import { Suspense, useState } from "react";
import { Link, useNavigate, useParams } from "react-router";

import { profileQuery, runQuery, useCatalog } from "../../../api/queries";
import { type FunctionProfile, isFinished, type Result, type Run } from "../../../api/types";
import { useExactAreas } from "../../../shared/area/area";
import { useQueryString, useUrlState } from "../../../shared/browser/useUrlState";
import { runName } from "../../../shared/catalog/names";
import { sourcesIn, SourcesNotice, WithSources } from "../../../shared/catalog/WithSources";
import { processCautions } from "../../../shared/energy/notes";
import {
  isFromFlash,
  PRICING_DEFAULTS,
  pricingOf,
  refusedPrices,
  storedProfile,
} from "../../../shared/energy/prices";
import { PricingControl } from "../../../shared/energy/PricingControl";
import { memoryText } from "../../../shared/platform/memory";
import { withPrices } from "../../../shared/runs/links";
import { WorkerNotice } from "../../../shared/runs/WorkerNotice";
import { CopyLinkButton } from "../../../shared/ui/Copy";
import { Page, Section } from "../../../shared/ui/Layout";
import { count, listed } from "../../../shared/values/format";
import { CancelOrRetry } from "../CancelOrRetry";
import { cautions } from "../cautions";
import { dearest, hexAddress, ownLine } from "../code/lines";
import { Listing } from "../code/Listing";
import { Origin } from "../code/Origin";
import { usePicks, useReveal } from "../code/useReveal";
import { InSetColor, settingsOf } from "../parts";
import { FlameGraph } from "../profile/FlameGraph";
import { pairFunctions } from "../profile/profile";
import { Unfinished } from "../Unfinished";
import { Functions } from "./Functions";
import { Totals } from "./Totals";

type Finished = Run & { result: Result };

const DEFAULTS = { function: "", zoom_a: "", zoom_b: "", ...PRICING_DEFAULTS };

const hasResult = (run: Run): run is Finished => run.result !== null;

export default function SideBySidePage() {
  const { id, other } = useParams();
  const loaded = useSuspenseQueries({ queries: [runQuery(id!), runQuery(other!)] });
  const stored = loaded.map(({ data }) => data);
  return (
    <WithSources id={sourcesIn(stored).at(-1)}>
      <View stored={stored} />
    </WithSources>
  );
}

function View({ stored }: { stored: Run[] }) {
  const { id, other } = useParams();
  const search = useQueryString();
  const [state] = useUrlState(DEFAULTS);
  const [a, b] = useExactAreas(stored) as [Run, Run];
  const unlike = [
    a.spec.core !== b.spec.core && "core",
    memoryText(a.spec.memory_system) !== memoryText(b.spec.memory_system) && "memory system",
    !a.spec.binary && !b.spec.binary && a.spec.compiler !== b.spec.compiler && "compiler",
    a.spec.data_independent_timing !== b.spec.data_independent_timing && "timing mode",
  ].filter((each) => each !== false);
  const swapped = { function: state.function, zoom_a: state.zoom_b, zoom_b: state.zoom_a };
  return (
    <Page
      title="Two runs, side by side"
      subtitle={`A ratio is A over B, so above 1, B needs less.${unlike.length ? ` They differ in ${listed(unlike)}.` : ""}`}
      actions={
        <>
          <Button
            component={Link}
            to={withPrices(`/runs/${other}/vs/${id}`, search, swapped)}
            variant="default"
            leftSection={<ArrowLeftRight size={15} />}
          >
            Swap
          </Button>
          <CopyLinkButton />
        </>
      }
    >
      <SourcesNotice runs={[a, b]} />
      {hasResult(a) && hasResult(b) ? <Both a={a} b={b} /> : <Waiting a={a} b={b} />}
    </Page>
  );
}

function Side({ letter, run, children }: { letter: string; run: Run; children: React.ReactNode }) {
  const catalog = useCatalog();
  const search = useQueryString();
  const cycles = run.result ? `${count(run.result.cycles, "cycle")}; ` : "";
  return (
    <Section
      title={`${letter}: ${runName(catalog, run.spec)}`}
      subtitle={cycles + settingsOf(catalog, run.spec)}
      actions={
        <Anchor component={Link} to={withPrices(`/runs/${run.id}`, search)} size="sm">
          Open {letter}
        </Anchor>
      }
    >
      <InSetColor spec={run.spec}>{children}</InSetColor>
    </Section>
  );
}

/** While either run has no result. */
function Waiting({ a, b }: { a: Run; b: Run }) {
  const navigate = useNavigate();
  const replace = (old: Run, id: string) =>
    navigate(location.pathname.replaceAll(old.id, id) + location.search, { replace: true });
  return (
    <>
      {![a, b].every(isFinished) && <WorkerNotice />}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {Object.entries({ A: a, B: b }).map(([letter, run]) => (
          <Side key={letter} {...{ letter, run }}>
            {run.result ? (
              <Text size="sm">This run has its figures. The two are compared once both have.</Text>
            ) : (
              <Stack gap="xs">
                <Unfinished run={run} />
                <Group>
                  <CancelOrRetry run={run} name={letter} onRetried={(id) => replace(run, id)} />
                </Group>
              </Stack>
            )}
          </Side>
        ))}
      </SimpleGrid>
    </>
  );
}

function Both({ a, b }: { a: Finished; b: Finished }) {
  const catalog = useCatalog();
  const [state, update] = useUrlState(DEFAULTS);
  const [{ data: left }, { data: right }] = useSuspenseQueries({
    queries: [profileQuery(a.id), profileQuery(b.id)],
  });
  const [picks, setPicks] = usePicks(Boolean(state.function));
  const listings = useReveal(picks);
  const pairs = pairFunctions(left, right);
  const open = pairs.find(({ name }) => name === state.function) ?? pairs[0]!;
  const sides = [
    { letter: "A", run: a, profile: left, code: open.left, zoom: "zoom_a" },
    { letter: "B", run: b, profile: right, code: open.right, zoom: "zoom_b" },
  ] as const;
  const pick = (changes: Partial<typeof DEFAULTS>) => {
    update(changes);
    setPicks((picks) => picks + 1);
  };
  const pricing = pricingOf(storedProfile([a.result, b.result])!, state, catalog.technologies);
  const warnings = [
    ...sides.flatMap(({ letter, run }) =>
      cautions(catalog, run.spec, run.result).map((text) => `${letter}: ${text}`),
    ),
    ...refusedPrices(state, catalog.technologies),
    ...processCautions([a.result, b.result], pricing),
  ];
  return (
    <Stack>
      {warnings.length > 0 && (
        <Alert color="yellow" icon={<TriangleAlert size={18} />}>
          {warnings.map((text) => (
            <div key={text}>{text}</div>
          ))}
        </Alert>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {sides.map(({ letter, run, profile, zoom }) => (
          <Side key={letter} {...{ letter, run }}>
            <FlameGraph
              tree={profile.call_tree}
              zoom={state[zoom]}
              picked={open.name}
              onPick={(name, to) => pick({ function: name, [zoom]: to })}
              onZoomOut={() => update({ [zoom]: "" })}
            />
          </Side>
        ))}
      </SimpleGrid>
      <SimpleGrid ref={listings} cols={{ base: 1, sm: 2 }} className="revealed">
        {sides.map(({ letter, run, code }) => (
          <Section key={letter} title={`${open.name} in ${letter}`}>
            {code ? (
              <Code key={`${run.id} ${code.name}`} {...{ letter, run, code }} />
            ) : (
              <Text c="dimmed" size="sm">
                Run {letter} does not call it, or has it inlined.
              </Text>
            )}
          </Section>
        ))}
      </SimpleGrid>
      <Functions
        a={left}
        b={right}
        picked={open.name}
        onPick={(name) => pick({ function: name })}
      />
      <Totals a={a.result} b={b.result} pricing={pricing} />
      <Group justify="flex-end">
        <PricingControl
          withoutUse
          pricing={pricing}
          fromFlash={[a.result, b.result].some(isFromFlash)}
          onChange={update}
        />
      </Group>
    </Stack>
  );
}

function Code({ letter, run, code }: { letter: string; run: Run; code: FunctionProfile }) {
  const navigate = useNavigate();
  const [marked, mark] = useState(() => dearest(code.lines));
  const showSource = ({ file }: { file: string }) => {
    const view = { tab: "disassembly", address: hexAddress(marked!), file };
    void navigate(withPrices(`/runs/${run.id}`, location.search, view));
  };
  return (
    <InSetColor spec={run.spec}>
      <Listing
        label={`Instructions in ${letter}`}
        instructions={code.lines}
        marked={marked}
        line={marked && ownLine(marked.source)}
        onMark={mark}
      />
      <Suspense>
        {marked && <Origin runId={run.id} lines={marked.source} onPick={showSource} />}
      </Suspense>
    </InSetColor>
  );
}
