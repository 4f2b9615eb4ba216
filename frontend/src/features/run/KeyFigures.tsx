import { Group, Paper, SimpleGrid, Text } from "@mantine/core";

import type { Result } from "../../api/types";
import { AssumptionInput } from "../../shared/AssumptionInput";
import { energyNote } from "../../shared/energy";
import { number } from "../../shared/format";
import { heading, type MetricId, METRICS } from "../../shared/metrics";

interface Props {
  result: Result;
  pjPerCycle: number;
  onAssume: (pjPerCycle: string) => void;
}

export function KeyFigures({ result, pjPerCycle, onAssume }: Props) {
  const text = (id: MetricId) => number(METRICS[id].read(result, pjPerCycle), METRICS[id].digits);
  const cards: [MetricId, string][] = [
    [
      "cycles",
      METRICS.perByte.read(result) === null ? "for one call" : `${text("perByte")} per byte`,
    ],
    ["instructions", `${number(result.cycles / result.instructions, 2)} cycles each`],
    ["memory", `code ${text("code")} · static ${text("static")} · stack ${text("stack")}`],
    [
      "energy",
      `core ${text("coreEnergy")} · fetch ${text("fetchEnergy")} · data ${text("dataEnergy")}`,
    ],
  ];
  return (
    <>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        {cards.map(([id, detail]) => (
          <Paper key={id} role="group" aria-label={heading(METRICS[id])}>
            <Text size="xs" fw={600} c="dimmed">
              {heading(METRICS[id])}
            </Text>
            <Text fz={{ base: 22, sm: 28 }} fw={650} lh={1.3}>
              {text(id)}
            </Text>
            <Text size="xs" c="dimmed">
              {detail}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
      <Group justify="flex-end" align="flex-end" mt={-6}>
        <Text size="xs" c="dimmed" flex="1 1 200px" maw={520}>
          {energyNote(pjPerCycle)}
        </Text>
        <AssumptionInput value={pjPerCycle} onChange={onAssume} />
      </Group>
    </>
  );
}
