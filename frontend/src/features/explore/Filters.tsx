import { Group, NativeSelect, Paper, TextInput } from "@mantine/core";

import { useCatalog } from "../../api/queries";
import type { Run } from "../../api/types";
import { SOFTWARE } from "../../shared/catalog/names";
import { statusName } from "../../shared/runs/RunStatus";
import { distinct } from "../../shared/values/collections";

export const NO_FILTERS = {
  algorithm: "",
  extension: "",
  payload: "",
  implementation: "",
  status: "",
  core: "",
  memory_system: "",
  compiler: "",
};

const STATUSES: Run["status"][] = ["succeeded", "failed", "cancelled", "running", "queued"];

interface Option {
  id: string;
  name: string;
}

interface Props {
  filters: typeof NO_FILTERS;
  /** Those of the runs in view that are no preset. */
  memories: Option[];
  onChange: (changes: Partial<typeof NO_FILTERS>) => void;
}

export function Filters({ filters, memories, onChange }: Props) {
  const { algorithms, extensions, cores, memory_systems, compilers } = useCatalog();
  const styles = algorithms.flatMap((each) => Object.values(each.implementations_by_core).flat());
  const select = (name: keyof typeof filters, label: string, known: Option[]) => {
    const value = filters[name];
    const options = [{ id: "", name: "Any" }, ...known];
    // The server reads more spellings than the list has, such as `zkne+zknh` in a link.
    if (!options.some(({ id }) => id === value)) options.push({ id: value, name: value });
    return (
      <NativeSelect
        size="xs"
        miw={130}
        label={label}
        data={options.map(({ id, name }) => ({ value: id, label: name }))}
        value={value}
        onChange={(event) => onChange({ [name]: event.currentTarget.value })}
      />
    );
  };
  return (
    <Paper>
      <Group gap="sm">
        {select("algorithm", "Algorithm", algorithms)}
        {select("extension", "Extension", [{ id: SOFTWARE, name: "None" }, ...extensions])}
        {select(
          "implementation",
          "Style",
          distinct(styles.map(({ id }) => id)).map((id) => ({ id, name: id })),
        )}
        {select("core", "Core", cores)}
        {select("memory_system", "Memory system", [...memory_systems, ...memories])}
        {select("compiler", "Compiler", compilers)}
        {select(
          "status",
          "Status",
          STATUSES.map((status) => ({ id: status, name: statusName({ status, stage: null }) })),
        )}
        <TextInput
          key={filters.payload}
          size="xs"
          label="Payload"
          placeholder="zigbee, 100 or 100+8"
          defaultValue={filters.payload}
          onBlur={({ currentTarget: { value } }) =>
            value !== filters.payload && onChange({ payload: value.trim() })
          }
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
      </Group>
    </Paper>
  );
}
