import { ActionIcon, Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { Plus, X } from "lucide-react";
import { useState } from "react";

import { useCatalog } from "../../../api/queries";
import type { Platform } from "../../../shared/advice/types";
import { IDEAL, memoryName, memoryText, memoryValues } from "../../../shared/platform/memory";
import { MemoryEditor } from "../../../shared/platform/MemoryEditor";
import { Section } from "../../../shared/ui/Layout";
import { capitalize } from "../../../shared/values/format";
import { NumberField } from "../../../shared/values/NumberField";
import { BUDGET, MAX_PLATFORMS, platformsOf, USUAL_PLATFORM } from "../request";
import type { FormProps } from "./draft";

const DESCRIBE = "…";

/** The catalog's entries, and the chosen one even if the catalog lacks it. */
const optionsOf = (entries: { id: string; name: string }[], chosen: string, name = chosen) => [
  ...entries.map(({ id, name }) => ({ value: id, label: name })),
  ...(entries.some(({ id }) => id === chosen) ? [] : [{ value: chosen, label: name }]),
];

export function Platforms({ request, change, errorAt }: FormProps) {
  const catalog = useCatalog();
  const platforms = platformsOf(request).map((platform) => ({ ...USUAL_PLATFORM, ...platform }));
  const [describing, setDescribing] = useState<number>();
  const replace = (index: number, ...others: Platform[]) => {
    change({ platforms: (platforms as Platform[]).toSpliced(index, 1, ...others) });
    setDescribing(undefined);
  };
  const add = () => {
    const last = platforms.at(-1)!;
    const unused = catalog.cores.find(
      ({ id, slow }) => !slow && platforms.every(({ core }) => core !== id),
    );
    replace(platforms.length, { ...last, core: unused?.id ?? last.core });
  };

  const row = (platform: (typeof platforms)[number], index: number) => {
    const field = (name: string, label: string) => ({
      ...{ size: "xs", label, "aria-label": `${label} of platform ${index + 1}` },
      error: errorAt(`platforms.${index}.${name}`),
    });
    const set = (changes: Platform) => replace(index, { ...platform, ...changes });
    const takesMemory = (core: string) =>
      catalog.cores.find(({ id }) => id === core)?.takes_memory_system ?? true;
    const inMemory = (memory_system: string) => ({ ...platform, memory_system, cache_ge: null });
    const memory = memoryText(platform.memory_system);
    return (
      <Stack key={index} gap="xs">
        <Group gap="sm" align="flex-start">
          <NativeSelect
            {...field("core", "Core")}
            data={optionsOf(catalog.cores, platform.core)}
            value={platform.core}
            onChange={({ currentTarget: { value: core } }) =>
              set({ ...(!takesMemory(core) && inMemory(IDEAL)), core })
            }
          />
          <NativeSelect
            {...field("memory_system", "Memory system")}
            maw="100%"
            disabled={!takesMemory(platform.core) && memory === IDEAL}
            data={[
              ...optionsOf(catalog.memory_systems, memory, capitalize(memoryName(catalog, memory))),
              { value: DESCRIBE, label: "Describe your flash…" },
            ]}
            value={memory}
            onChange={({ currentTarget: { value } }) =>
              value === DESCRIBE ? setDescribing(index) : set(inMemory(value))
            }
          />
          <NativeSelect
            {...field("compiler", "Compiler")}
            data={optionsOf(catalog.compilers, platform.compiler)}
            value={platform.compiler}
            onChange={(event) => set({ compiler: event.currentTarget.value })}
          />
          {!!memoryValues(catalog, memory)?.cache_bytes && (
            <NumberField
              {...{ ...field("cache_ge", "Area of the cache"), ...BUDGET, min: 0, w: 190 }}
              optional
              placeholder="As an SRAM macro"
              value={platform.cache_ge ?? undefined}
              onChange={(cache_ge) => set({ cache_ge })}
            />
          )}
          {platforms.length > 1 && (
            <ActionIcon
              variant="subtle"
              color="gray"
              mt={26}
              aria-label={`Remove platform ${index + 1}`}
              onClick={({ detail }) => detail < 2 && replace(index)}
            >
              <X size={16} />
            </ActionIcon>
          )}
        </Group>
        {describing === index && (
          <MemoryEditor
            onAdd={(memories) => replace(index, ...memories.map(inMemory))}
            onCancel={() => setDescribing(undefined)}
          />
        )}
      </Stack>
    );
  };

  return (
    <Section
      title="Platforms"
      subtitle="Area and speed-up count from the first, without extensions. Add another to weigh a quicker core or a cache against the extensions."
    >
      <Stack gap="sm">
        {platforms.map(row)}
        <Group gap="xs">
          <Button
            variant="default"
            size="xs"
            leftSection={<Plus size={14} />}
            disabled={platforms.length >= MAX_PLATFORMS}
            onClick={add}
          >
            Add a platform
          </Button>
          {platforms.length >= MAX_PLATFORMS && (
            <Text size="xs">The limit is {MAX_PLATFORMS} platforms.</Text>
          )}
        </Group>
      </Stack>
    </Section>
  );
}
