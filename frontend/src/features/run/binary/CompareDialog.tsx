import { Button, Divider, Group, Modal, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { type FormEvent, useState } from "react";

import { submitRun, submitSelection, useCatalog } from "../../../api/queries";
import type { Catalog, Run, RunRequest } from "../../../api/types";
import { useNewComparison } from "../../../shared/energy/offered";
import { runName } from "../../../shared/catalog/names";
import { memoryText } from "../../../shared/platform/memory";
import { Choices } from "../../../shared/ui/Choices";
import { Failure } from "../../../shared/ui/States";
import { distinct } from "../../../shared/values/collections";
import { count } from "../../../shared/values/format";

const MAX_RUNS = 48;

type Form = ReturnType<typeof formOf>;

const formOf = ({ spec }: Run) => ({
  cores: [spec.core],
  memories: [memoryText(spec.memory_system)],
  sets: spec.extensions.join("+") || "none",
  ...{ algorithm: "", operation: "", style: "", payload: "", builtInSet: "" },
  links: "",
});

const items = (text: string) =>
  distinct(text.split(/[,;]/).map((item) => item.trim())).filter(Boolean);

/** The binary on each platform and with each set, and the built-in run on each platform. */
function requestsOf({ spec }: Run, form: Form, catalog: Catalog): RunRequest[] {
  const { data_independent_timing } = spec;
  const algorithm = catalog.algorithms.find(({ id }) => id === form.algorithm);
  const platforms = form.cores.flatMap((core) =>
    form.memories.map((memory_system) => ({ core, memory_system, data_independent_timing })),
  );
  return platforms.flatMap((platform) => [
    ...items(form.sets || "none").map((extensions) => ({ ...spec, ...platform, extensions })),
    ...(algorithm
      ? [
          {
            ...platform,
            algorithm: algorithm.id,
            operation: form.operation || null,
            implementation: form.style || algorithm.implementations[0]!.id,
            payload: form.payload.trim() || null,
            extensions: form.builtInSet.trim() || [],
          },
        ]
      : []),
  ]);
}

/** The last id in each link, so that a bare id does too. */
function idsIn(links: string) {
  return links
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((link) => {
      const id = /(?:^|\/runs\/)([a-z2-7]{20})(?![a-z2-7])/.exec(link)?.[1];
      if (!id) throw new Error(`${link.slice(0, 80)} is not the link of a run.`);
      return id;
    });
}

export default function CompareDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const catalog = useCatalog();
  const [form, setForm] = useState(() => formOf(run));
  const change = (changes: Partial<Form>) => setForm((now) => ({ ...now, ...changes }));
  const field = (name: Exclude<keyof Form, "cores" | "memories">) => ({
    value: form[name],
    onChange: (event: { currentTarget: { value: string } }) =>
      change({ [name]: event.currentTarget.value }),
  });
  const requests = requestsOf(run, form, catalog);
  const compare = useNewComparison<void>(async () => {
    const linked = idsIn(form.links);
    const ids = [run.id];
    for (const request of requests) ids.push((await submitRun(request)).id);
    const title = `${runName(catalog, { ...run.spec, extensions: [] })}, compared`;
    return submitSelection({ run_ids: distinct([...ids, ...linked]), title: title.slice(0, 200) });
  });
  const submit = (event: FormEvent) => {
    event.preventDefault();
    compare.mutate();
  };

  const own = catalog.cores.find(({ id }) => id === run.spec.core);
  const algorithm = catalog.algorithms.find(({ id }) => id === form.algorithm);
  const named = ({ id, name }: { id: string; name: string }) => ({ value: id, label: name });
  const memories = own?.takes_memory_system ? catalog.memory_systems.map(named) : [];
  const [memory] = formOf(run).memories;
  if (memories.length && !memories.some(({ value }) => value === memory))
    memories.push({ value: memory!, label: memory! });
  const obstacle =
    (!requests.length && "Pick a core and a memory system.") ||
    (requests.length > MAX_RUNS &&
      `That is ${requests.length} runs, and the limit is ${MAX_RUNS}.`);
  return (
    <Modal
      opened
      onClose={onClose}
      title="Compare this binary"
      size="lg"
      closeButtonProps={{ "aria-label": "Close" }}
    >
      <form onSubmit={submit}>
        <Stack gap="sm">
          <Choices
            label="Cores"
            options={catalog.cores.filter(({ xlen }) => xlen === own?.xlen).map(named)}
            chosen={form.cores}
            onChange={(cores) => change({ cores })}
          />
          <Choices
            label="Memory systems"
            options={memories}
            chosen={form.memories}
            onChange={(memories) => change({ memories })}
          />
          <TextInput
            label="ISE sets for the binary"
            description="With commas between them, such as none, zkne+zbkb. It is not compiled again."
            {...field("sets")}
          />
          <Divider label="Beside a built-in algorithm" />
          <Group grow align="flex-end" preventGrowOverflow={false}>
            <NativeSelect
              label="Algorithm"
              description="It runs on the same platforms."
              data={[{ value: "", label: "None" }, ...catalog.algorithms.map(named)]}
              value={form.algorithm}
              onChange={({ currentTarget }) =>
                change({ algorithm: currentTarget.value, operation: "", style: "" })
              }
            />
            {algorithm && (
              <>
                <NativeSelect
                  label="Operation"
                  data={algorithm.operations.map(({ id }) => id)}
                  {...field("operation")}
                />
                <NativeSelect
                  label="Style"
                  data={algorithm.implementations.map(({ id }) => id)}
                  {...field("style")}
                />
              </>
            )}
          </Group>
          {algorithm && (
            <Group grow align="flex-end">
              <TextInput label="Payload" placeholder="zigbee" {...field("payload")} />
              <TextInput label="Its ISE set" placeholder="none" {...field("builtInSet")} />
            </Group>
          )}
          <Divider label="Beside stored runs" />
          <TextInput label="Links of other runs" {...field("links")} />
          <Failure error={compare.error} />
          <Group justify="space-between">
            <Text size="sm" c="dimmed" role="status">
              {obstacle || `${count(requests.length, "run")} to measure or reuse.`}
            </Text>
            <Button type="submit" disabled={Boolean(obstacle)} loading={compare.isPending}>
              Compare
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
