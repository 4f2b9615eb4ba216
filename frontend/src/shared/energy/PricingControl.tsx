import { Button, Group, NativeSelect, Popover, SimpleGrid, Stack, Text } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";

import { useCatalog } from "../../api/queries";
import { NumberField } from "../values/NumberField";
import {
  type AskedPricing,
  FLASH_PRICES,
  PRICE_IDS,
  type PriceId,
  priceRule,
  PRICES,
  type Pricing,
  pricingOf,
  profileOptions,
  USE_PRICES,
} from "./prices";

interface Props {
  pricing: Pricing;
  /** Some run in view is from flash, so that its prices matter. */
  fromFlash?: boolean;
  /** The page has no use for the sleep power and the rate, or has boxes of its own for them. */
  withoutUse?: boolean;
  onChange: (changes: Partial<AskedPricing>) => void;
}

const OF_A_PROFILE = PRICE_IDS.filter((id) => !USE_PRICES.includes(id));

/** The profile and any assumed scale stay in sight; the other figures are a click away. */
export function PricingControl({ pricing, fromFlash, withoutUse, onChange }: Props) {
  const catalog = useCatalog();
  const { technologies } = catalog;
  const ids = OF_A_PROFILE.filter((id) => fromFlash || !FLASH_PRICES.includes(id));
  const current =
    pricing.process ??
    technologies.find(
      (each) => !each.is_process && ids.every((id) => pricingOf(each)[id] === pricing[id]),
    );
  // The address names a process. Of any other profile it gets the figures, which a later release
  // may revise.
  const choose = (id: string) => {
    const chosen = technologies.find((each) => each.id === id)!;
    const figures = OF_A_PROFILE.map((price): [PriceId, string] => [
      price,
      chosen.is_process || !ids.includes(price) ? "" : String(pricingOf(chosen)[price]),
    ]);
    onChange({ ...Object.fromEntries(figures), technology: chosen.is_process ? id : "" });
  };
  return (
    <Group gap={6} align="flex-start">
      <NativeSelect
        size="xs"
        w={200}
        label="Profile"
        data={[
          ...profileOptions(catalog),
          { value: "", label: "Your own figures", disabled: true },
        ]}
        value={current?.id ?? ""}
        onChange={(event) => choose(event.currentTarget.value)}
      />
      {!pricing.process && <PriceInput id="pj" pricing={pricing} onChange={onChange} />}
      <Popover position="bottom-end" shadow="md" width={330} trapFocus returnFocus>
        <Popover.Target>
          <Button variant="default" size="xs" mt={25} leftSection={<SlidersHorizontal size={14} />}>
            Technology
          </Button>
        </Popover.Target>
        <Popover.Dropdown>
          <Stack gap="xs">
            <SimpleGrid cols={2} spacing="xs">
              {[...ids.slice(1), ...(withoutUse ? [] : USE_PRICES)].map((id) => (
                <PriceInput key={id} id={id} pricing={pricing} onChange={onChange} />
              ))}
            </SimpleGrid>
            <Text size="xs" c="dimmed">
              {current?.source} Stored runs are priced again; nothing is simulated.
            </Text>
          </Stack>
        </Popover.Dropdown>
      </Popover>
    </Group>
  );
}

export function PriceInput({ id, pricing, onChange }: Props & { id: PriceId }) {
  return (
    <NumberField
      label={PRICES[id].label}
      size="xs"
      w={140}
      {...priceRule(id)}
      value={pricing[id]}
      onChange={(price) => onChange({ [id]: String(price) })}
    />
  );
}
