import { Stack, Text, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { useState } from "react";

import { useCatalog } from "../../api/queries";
import { algorithmsByKind, matches } from "../../shared/algorithms";
import { Section } from "../../shared/Layout";
import { Choices } from "../../shared/Choices";
import type { FormProps } from "./form";

export function AlgorithmPicker({ form, change }: FormProps) {
  const catalog = useCatalog();
  const [search, setSearch] = useState("");
  const found = catalog.algorithms.filter((algorithm) => matches(algorithm, search));
  // A link from another server may name one that this server lacks, and it must be removable.
  const unknown = form.algorithms.filter((id) => !catalog.algorithms.some((a) => a.id === id));
  const common = {
    chosen: form.algorithms,
    onChange: (algorithms: string[]) => change({ algorithms }),
  };
  return (
    <Section
      title="1. Algorithms"
      actions={
        <TextInput
          type="search"
          size="xs"
          aria-label="Search algorithms"
          placeholder="Search"
          leftSection={<Search size={14} />}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
      }
    >
      <Stack gap="sm">
        {algorithmsByKind(found).map((group) => (
          <Choices
            key={group[0].kind}
            label={group[0].kind_name}
            options={group.map((a) => ({ value: a.id, label: a.name, hint: a.summary }))}
            {...common}
          />
        ))}
        <Choices
          label="From the link"
          options={unknown.map((id) => ({ value: id, label: id }))}
          {...common}
        />
        {!found.length && (
          <Text size="sm" c="dimmed">
            No algorithm matches “{search}”.
          </Text>
        )}
      </Stack>
    </Section>
  );
}
