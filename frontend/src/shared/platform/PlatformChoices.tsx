import { Button, Group, Stack } from "@mantine/core";
import { useState } from "react";

import { useCatalog } from "../../api/queries";
import { Choices } from "../ui/Choices";
import { distinct } from "../values/collections";
import { capitalize } from "../values/format";
import { memoryName } from "./memory";
import { MemoryEditor } from "./MemoryEditor";

/** Every combination of these is a platform. A memory system is as `memoryText` writes it. */
export interface Platforms {
  cores: string[];
  memories: string[];
  compilers: string[];
}

interface Props {
  chosen: Platforms;
  onChange: (changes: Partial<Platforms>) => void;
  /** Told whether a memory system is half described. */
  onEditing?: (editing: boolean) => void;
}

type Option = Parameters<typeof Choices>[0]["options"][number];

/** A link may name what this server lacks. It stays in sight, and the server says what is wrong. */
const including = (options: Option[], chosen: string[], nameOf = (id: string) => id) => [
  ...options,
  ...chosen
    .filter((id) => !options.some(({ value }) => value === id))
    .map((id) => ({ value: id, label: nameOf(id) })),
];

export function PlatformChoices({ chosen, onChange, onEditing }: Props) {
  const catalog = useCatalog();
  const [editing, setEditing] = useState(false);
  // One that is unticked stays, so that it can be ticked again.
  const [described, setDescribed] = useState(chosen.memories);
  const edit = (now: boolean) => {
    setEditing(now);
    onEditing?.(now);
  };
  const add = (memories: string[]) => {
    setDescribed(distinct([...described, ...memories]));
    onChange({ memories: distinct([...chosen.memories, ...memories]) });
    edit(false);
  };
  const plainly = (entries: typeof catalog.compilers) =>
    entries.map(({ id, name, summary }) => ({ value: id, label: name, hint: summary }));
  const cores = catalog.cores.map(({ id, name, xlen, summary, slow }) => ({
    value: id,
    label: `${name} (${xlen}-bit)`,
    hint: summary + (slow ? " Its simulator is slow, and is built on first use." : ""),
  }));
  return (
    <Stack gap="sm">
      <Choices
        label="Host core"
        options={including(cores, chosen.cores)}
        chosen={chosen.cores}
        onChange={(cores) => onChange({ cores })}
      />
      <Choices
        label="Memory system"
        options={including(
          plainly(catalog.memory_systems),
          distinct([...described, ...chosen.memories]),
          (text) => capitalize(memoryName(catalog, text)),
        )}
        chosen={chosen.memories}
        onChange={(memories) => onChange({ memories })}
      />
      {editing ? (
        <MemoryEditor onAdd={add} onCancel={() => edit(false)} />
      ) : (
        <Group>
          <Button variant="default" size="xs" onClick={() => edit(true)}>
            Describe your flash…
          </Button>
        </Group>
      )}
      <Choices
        label="Compiler"
        options={including(plainly(catalog.compilers), chosen.compilers)}
        chosen={chosen.compilers}
        onChange={(compilers) => onChange({ compilers })}
      />
    </Stack>
  );
}
