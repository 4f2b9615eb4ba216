import { Button, Group, List, Loader, Paper, SimpleGrid, Stack, Text } from "@mantine/core";

import { isUnderWay } from "../../../shared/advice/queries";
import type { Advice, Candidate } from "../../../shared/advice/types";
import { WorkerNotice } from "../../../shared/runs/WorkerNotice";
import { Failure } from "../../../shared/ui/States";
import { number, percent, roughly, times } from "../../../shared/values/format";
import { duration } from "../../../shared/area/silicon";
import { tidy } from "../request";
import { useAsk } from "../useAsk";
import { useCancel } from "./Progress";
import type { WhatIf } from "./useWhatIf";

export function Verdict({ advice, whatIf }: { advice: Advice; whatIf: WhatIf }) {
  const { sentence, best, remarks, status } = advice;
  const cancel = useCancel(advice.id);
  return (
    <Paper
      component="section"
      aria-label="Recommendation"
      aria-busy={whatIf.isBehind && !whatIf.error}
      className="card tinted"
    >
      <Stack gap="sm">
        <Text size="lg" fw={550} role="status">
          {sentence}
        </Text>
        {best && <KeyFigures chip={best} platforms={advice.platforms} />}
        {remarks.length > 0 && (
          <List size="sm" spacing={4} aria-label="Before you act on it">
            {remarks.map(({ kind, text }) => (
              <List.Item key={text} fw={kind === "tie" ? 600 : undefined}>
                {text}
              </List.Item>
            ))}
          </List>
        )}
        {isUnderWay(status) ? (
          <>
            <Group gap="xs" wrap="nowrap">
              <Loader size={14} />
              <Text size="sm">
                This chip is now being run with exactly its units, so its energy may still change.
              </Text>
              <Button
                variant="default"
                size="compact-xs"
                flex="none"
                loading={cancel.isPending}
                onClick={() => cancel.mutate()}
              >
                Cancel
              </Button>
            </Group>
            <WorkerNotice />
            <Failure error={cancel.error} />
          </>
        ) : (
          <ExactArea advice={advice} />
        )}
      </Stack>
    </Paper>
  );
}

function KeyFigures({ chip, platforms }: { chip: Candidate; platforms: Advice["platforms"] }) {
  const assumesCache = platforms[chip.platform]!.cache_ge !== platforms[0]!.cache_ge;
  const bound = chip.footprint_is_upper_bound ? ", at most" : "";
  const figures = {
    "Speed-up": times(chip.speedup),
    ...(chip.energy_gain !== null && { "Energy gain, modelled": times(chip.energy_gain) }),
    ...(chip.energy_pj &&
      chip.energy_uncertainty_pj && {
        "Energy's uncertainty": `±${percent(chip.energy_uncertainty_pj / chip.energy_pj, 1)}`,
      }),
    ...(chip.workloads_per_charge && {
      "Workloads on one charge": roughly(chip.workloads_per_charge),
    }),
    ...(chip.battery_days !== null && {
      "Battery life": `${number(chip.battery_days, chip.battery_days < 100 ? 1 : 0)} days`,
    }),
    [`Added area${chip.estimated ? ", estimated" : ""}${assumesCache ? ", the cache's assumed" : ""}`]: `${number(chip.added_ge)} GE`,
    [`Flash${bound}`]: `${number(chip.flash_bytes)} bytes`,
    [`RAM${bound}`]: `${number(chip.ram_bytes)} bytes`,
    ...(chip.total_um2 != null && { [`Total silicon${bound}`]: `${number(chip.total_um2)} µm²` }),
    ...(chip.max_clock_mhz != null && {
      [`Highest clock${chip.lowers_clock ? ", lowered by a unit" : ""}`]: `${number(chip.max_clock_mhz)} MHz`,
      "Time at the highest clock": duration(chip.shortest_time_us),
    }),
  };
  return (
    <SimpleGrid component="dl" cols={{ base: 2, sm: 4 }} spacing="xs" m={0}>
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <Text component="dt" size="xs" c="dimmed">
            {name}
          </Text>
          <Text component="dd" fz={20} fw={650}>
            {value}
          </Text>
        </div>
      ))}
    </SimpleGrid>
  );
}

function ExactArea({ advice: { exact_area: exact, request } }: { advice: Advice }) {
  const ask = useAsk();
  if (!exact) return null;
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        {isUnderWay(exact.status) && <Loader size={14} />}
        <Text size="sm" fw={exact.within_budget === false ? 600 : undefined}>
          {exact.sentence}
        </Text>
        {exact.status !== "succeeded" && !isUnderWay(exact.status) && (
          <Button
            variant="default"
            size="compact-xs"
            flex="none"
            loading={ask.isPending}
            onClick={() => ask.mutate(tidy(request))}
          >
            Synthesize
          </Button>
        )}
      </Group>
      <Failure error={ask.error} />
    </>
  );
}
