import { Anchor, Paper, SimpleGrid, Text } from "@mantine/core";
import { Link } from "react-router";

import type { Result } from "../../api/types";
import { duration, siliconNote } from "../../shared/area/silicon";
import { MISSING, number } from "../../shared/values/format";

type Silicon = NonNullable<Result["silicon"]>;

function clockDetail({ max_clock_mhz, core_clock_mhz, lowers_clock }: Silicon, hasUnits: boolean) {
  const core = `${number(core_clock_mhz)} MHz`;
  if (max_clock_mhz === null) return `not known with this unit; the core alone reaches ${core}`;
  if (lowers_clock) return <b>a unit lowers it from the core's {core}</b>;
  return hasUnits
    ? `no unit lowers it; the core without a port reaches ${core}`
    : "of the bare core";
}

/** The chip in a real process: its silicon with the firmware's memory, its clock, and the time. */
export function SiliconFigures({ result, core }: { result: Result; core: string }) {
  const { silicon } = result;
  if (!silicon) return null;
  const { core_um2, added_um2, sram_um2, flash_um2, total_um2, max_clock_mhz } = silicon;
  const about = silicon.estimated ? "≈ " : "";
  const parts = [
    `core ${number(core_um2)}`,
    added_um2 !== 0 && `units ${number(added_um2)}${silicon.scaled ? ", scaled" : ""}`,
    sram_um2 !== null && `SRAM ${number(sram_um2)}`,
    !!flash_um2 && `flash ${number(flash_um2)}, assumed`,
  ];
  const cards = [
    {
      name: "Total silicon (µm²)",
      value: total_um2 === null ? MISSING : about + number(total_um2),
      detail: parts.filter(Boolean).join(" · "),
    },
    {
      name: "Highest clock (MHz)",
      value: max_clock_mhz === null ? MISSING : about + number(max_clock_mhz),
      detail: clockDetail(silicon, added_um2 !== 0),
    },
    {
      name: "Time at the highest clock",
      value: duration(silicon.shortest_time_us),
      detail: `for ${number(result.cycles)} cycles`,
    },
  ];
  return (
    <Paper component="section" aria-label={`Silicon in ${silicon.process}`}>
      <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="sm">
        {cards.map(({ name, value, detail }) => (
          <div key={name} role="group" aria-label={name}>
            <Text size="xs" fw={600} c="dimmed">
              {name}
            </Text>
            <Text fz={20} fw={650} lh={1.3}>
              {value}
            </Text>
            <Text size="xs" c="dimmed">
              {detail}
            </Text>
          </div>
        ))}
      </SimpleGrid>
      <Text size="xs" c="dimmed" mt="xs">
        {siliconNote([result])}{" "}
        <Anchor component={Link} inherit underline="always" to={`/method?tab=area&core=${core}`}>
          Every unit's silicon and clock
        </Anchor>
      </Text>
    </Paper>
  );
}
