import { Button, Group, MultiSelect, NativeSelect, Stack, Switch, Text } from "@mantine/core";

import { useCatalog } from "../../../api/queries";
import { type Goal, GOALS } from "../../../shared/advice/types";
import { SourcesLink } from "../../../shared/catalog/WithSources";
import { priceRule, profileOptions } from "../../../shared/energy/prices";
import { Section } from "../../../shared/ui/Layout";
import { NumberField } from "../../../shared/values/NumberField";
import { BUDGET, COUNT } from "../request";
import type { FormProps } from "./draft";

const BYTES = { whole: true, max: 2 ** 40, unit: "bytes" };
const BOUNDS = {
  budget_ge: BUDGET,
  max_flash_bytes: BYTES,
  max_ram_bytes: BYTES,
  max_silicon_um2: { min: 1000, max: 1e10, unit: "µm²" },
};

/** The goal and the limits on area and memory. The report has them too. */
export function Targets({
  request,
  change,
  errorAt,
  width,
}: FormProps & { width: number | "auto" }) {
  const box = { size: "xs", w: width };
  const limit = (name: keyof typeof BOUNDS, label: string) => (
    <NumberField
      {...{ ...box, ...BOUNDS[name], label }}
      optional
      placeholder="No limit"
      error={errorAt(name)}
      value={request[name] ?? undefined}
      onChange={(value) => change({ [name]: value })}
    />
  );
  return (
    <>
      <NativeSelect
        {...box}
        label="Aim for"
        data={GOALS}
        error={errorAt("goal")}
        value={request.goal ?? "cycles"}
        onChange={(event) => change({ goal: event.currentTarget.value as Goal })}
      />
      {limit("budget_ge", "Area budget")}
      {limit("max_flash_bytes", "Most flash")}
      {limit("max_ram_bytes", "Most RAM")}
      {limit("max_silicon_um2", "Most total silicon")}
    </>
  );
}

/** What the battery's life follows from. An empty box shows the figure that is assumed. */
export function BatteryUse({
  request,
  change,
  errorAt,
  width,
}: FormProps & { width: number | "auto" }) {
  const { technologies } = useCatalog();
  const profile = technologies.find(({ id }) => id === request.technology) ?? technologies[0]!;
  const boxes = [
    ["workloads_per_day", "Workloads a day", COUNT, 1],
    ["sleep_uw", "Sleep power", priceRule("sleep"), profile.sleep_uw],
    ["battery_mwh", "Battery", priceRule("mwh"), profile.battery_mwh],
  ] as const;
  return boxes.map(([name, label, rule, usual]) => (
    <NumberField
      key={name}
      {...{ ...rule, size: "xs", w: width, label }}
      optional
      placeholder={String(usual)}
      error={errorAt(name)}
      value={request[name] ?? undefined}
      onChange={(value) => change({ [name]: value })}
    />
  ));
}

export function Limits(props: FormProps) {
  const { request, change, errorAt } = props;
  const catalog = useCatalog();
  const chosen = [request.extensions ?? []].flat();
  const unknown = chosen.filter((id) => !catalog.extensions.some((each) => each.id === id));
  return (
    <Section
      title="Goal and limits"
      subtitle="The budget is the area that may be added, in gate equivalents (GE). Flash holds code and constants, and RAM static variables and the stack. Total silicon is the core, its units and that memory together, in square micrometres."
    >
      <Stack gap="sm">
        <Group gap="sm" align="flex-start">
          <Targets {...props} width={170} />
          <NativeSelect
            size="xs"
            label="Technology, for energy"
            data={profileOptions(catalog)}
            error={errorAt("technology")}
            value={request.technology ?? catalog.technologies[0]!.id}
            onChange={(event) => change({ technology: event.currentTarget.value })}
          />
        </Group>
        <Group gap="sm" align="flex-start">
          <BatteryUse {...props} width={170} />
        </Group>
        <MultiSelect
          size="xs"
          maw={716}
          label="Extensions to consider"
          placeholder={request.extensions ? (chosen.length ? "" : "None") : "All of the catalog"}
          searchable
          data={[
            ...catalog.extensions.map(({ id, name }) => ({ value: id, label: name })),
            ...unknown,
          ]}
          error={errorAt("extensions")}
          value={chosen}
          onChange={(ids) => change({ extensions: ids.length ? ids : undefined })}
        />
        <Switch
          label="Constant-time code only"
          description="Only code in which the timing check finds no difference. That takes more runs."
          checked={request.constant_time ?? false}
          onChange={(event) => change({ constant_time: event.currentTarget.checked })}
        />
        {request.sources && (
          <Group gap="xs">
            <Text size="sm">
              The plug-in of <SourcesLink id={request.sources} /> is considered too.
            </Text>
            <Button size="compact-xs" variant="default" onClick={() => change({ sources: null })}>
              Leave it out
            </Button>
          </Group>
        )}
      </Stack>
    </Section>
  );
}
