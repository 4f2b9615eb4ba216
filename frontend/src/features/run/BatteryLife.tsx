import { Group, Paper, Text } from "@mantine/core";
import type { ComponentProps } from "react";

import type { Result } from "../../api/types";
import { batteryDays } from "../../shared/energy/energy";
import { whyNoBatteryLife } from "../../shared/energy/notes";
import { USE_PRICES } from "../../shared/energy/prices";
import { PriceInput } from "../../shared/energy/PricingControl";
import { exactly, MISSING, number } from "../../shared/values/format";

type Props = Pick<ComponentProps<typeof PriceInput>, "pricing" | "onChange"> & { result: Result };

/** For a run that has an energy. */
export function BatteryLife({ result, pricing, onChange }: Props) {
  const days = batteryDays(result, pricing);
  const asleep = batteryDays(result, { ...pricing, rate: 0 });
  return (
    <Paper role="group" aria-label="Life on one charge">
      <Group justify="space-between" align="flex-start">
        <div style={{ flex: "1 1 280px" }}>
          <Text size="xs" fw={600} c="dimmed">
            Battery life
          </Text>
          <Text fz={{ base: 22, sm: 26 }} fw={650} lh={1.3}>
            {days === null ? MISSING : `${number(days, days < 100 ? 1 : 0)} days`}
          </Text>
          <Text size="xs" c="dimmed">
            {days === null
              ? whyNoBatteryLife(result, pricing)
              : `On ${exactly(pricing.mwh)} mWh, without the device's other work and self-discharge.` +
                (asleep ? ` Sleep alone would empty it in ${number(asleep)} days.` : "")}
          </Text>
        </div>
        <Group gap={6} align="flex-start">
          {USE_PRICES.map((id) => (
            <PriceInput key={id} {...{ id, pricing, onChange }} />
          ))}
        </Group>
      </Group>
    </Paper>
  );
}
