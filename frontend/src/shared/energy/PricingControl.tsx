import { Button, Group, NativeSelect, Popover, SimpleGrid, Stack, Text } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";

import { useCatalog } from "../../api/queries";
import { NumberField } from "../values/NumberField";
import {
  FLASH_PRICES,
  priceRule,
  PRICE_IDS,
  type PriceId,
  PRICES,
  type Pricing,
  pricingOf,
} from "./energy";

interface Props {
  pricing: Pricing;
  /** Some run in view is from flash, so that its prices matter. */
  fromFlash?: boolean;
  onChange: (changes: Partial<Record<PriceId, string>>) => void;
}

/** The assumption that every total rests on stays in sight; the rest of the profile is a click away. */
export function PricingControl({ pricing, fromFlash, onChange }: Props) {
  const { technologies } = useCatalog();
  const ids = PRICE_IDS.filter((id) => fromFlash || !FLASH_PRICES.includes(id));
  const current = technologies.find((each) =>
    ids.every((id) => pricingOf(each)[id] === pricing[id]),
  );
  // The address gets the figures and not the profile's name, which a later release may revise.
  const choose = (id: string) => {
    const chosen = pricingOf(technologies.find((each) => each.id === id)!);
    onChange(Object.fromEntries(ids.map((price) => [price, String(chosen[price])])));
  };
  return (
    <Group gap={6} align="flex-start" wrap="nowrap">
      <PriceInput id="pj" pricing={pricing} onChange={onChange} />
      <Popover position="bottom-end" shadow="md" width={330} trapFocus returnFocus>
        <Popover.Target>
          <Button variant="default" size="xs" mt={25} leftSection={<SlidersHorizontal size={14} />}>
            Technology
          </Button>
        </Popover.Target>
        <Popover.Dropdown>
          <Stack gap="xs">
            <NativeSelect
              size="xs"
              label="Profile"
              data={[
                ...technologies.map(({ id, name }) => ({ value: id, label: name })),
                { value: "", label: "Your own figures", disabled: true },
              ]}
              value={current?.id ?? ""}
              onChange={(event) => choose(event.currentTarget.value)}
            />
            <SimpleGrid cols={2} spacing="xs">
              {ids.slice(1).map((id) => (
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

function PriceInput({ id, pricing, onChange }: Props & { id: PriceId }) {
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
