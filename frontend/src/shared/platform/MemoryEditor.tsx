import { Button, Group, NativeSelect, Stack, Switch, Text } from "@mantine/core";
import { useState } from "react";

import { useCatalog } from "../../api/queries";
import type { MemoryValues } from "../../api/types";
import { listed } from "../values/format";
import { NumberField } from "../values/NumberField";
import { cacheName, exactText, FLASH, MODELLED_MEMORY } from "./memory";

const SWEEP = [0, 1, 2, 3, 5, 8];
const LINE_BYTES = [4, 8, 16, 32, 64, 128];
const SMALLEST_CACHE = 128;

interface Props {
  onAdd: (memories: string[]) => void;
  onCancel: () => void;
}

export function MemoryEditor({ onAdd, onCancel }: Props) {
  const catalog = useCatalog();
  const [values, setValues] = useState(FLASH);
  const [problem, setProblem] = useState<string>();
  const change = (changes: Partial<MemoryValues>) => setValues((now) => ({ ...now, ...changes }));
  const add = (waits: number[]) =>
    onAdd(waits.map((wait_states) => exactText(catalog, { ...values, wait_states })));
  const caches = [{ value: "0", label: "None" }];
  for (let bytes = SMALLEST_CACHE; bytes <= catalog.limits.max_cache_bytes; bytes *= 2)
    caches.push({ value: String(bytes), label: cacheName(bytes).replace("-byte", " bytes") });
  return (
    <Stack gap="xs" role="group" aria-label="Your flash">
      <Group gap="sm" align="flex-start">
        <NumberField
          {...{ label: "Wait states", size: "xs", w: 110, whole: true }}
          max={catalog.limits.max_wait_states}
          value={values.wait_states}
          onChange={(wait_states: number) => change({ wait_states })}
          onProblem={setProblem}
        />
        <NativeSelect
          size="xs"
          label="Line"
          data={LINE_BYTES.map((bytes) => ({ value: String(bytes), label: `${bytes} bytes` }))}
          value={values.line_bytes}
          onChange={(event) => change({ line_bytes: Number(event.currentTarget.value) })}
        />
        <NativeSelect
          size="xs"
          label="Instruction cache"
          data={caches}
          value={values.cache_bytes}
          onChange={(event) => change({ cache_bytes: Number(event.currentTarget.value) })}
        />
        <NativeSelect
          size="xs"
          label="Tables"
          data={[
            { value: "flash", label: "In flash" },
            { value: "ram", label: "Copied to RAM" },
          ]}
          value={values.tables}
          onChange={(event) =>
            change({ tables: event.currentTarget.value as MemoryValues["tables"] })
          }
        />
        <Switch
          mt={30}
          label="Prefetch"
          checked={values.prefetch}
          onChange={(event) => change({ prefetch: event.currentTarget.checked })}
        />
      </Group>
      <Group gap="xs">
        <Button size="xs" disabled={Boolean(problem)} onClick={() => add([values.wait_states])}>
          Add the memory system
        </Button>
        <Button variant="default" size="xs" onClick={() => add(SWEEP)}>
          Add it with {listed(SWEEP.map(String))} wait states
        </Button>
        <Button variant="default" size="xs" onClick={onCancel}>
          Cancel
        </Button>
      </Group>
      <Text size="xs" c="dimmed">
        {MODELLED_MEMORY}
      </Text>
    </Stack>
  );
}
