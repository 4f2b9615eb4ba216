import { Button, Group, Stack } from "@mantine/core";
import { Sparkles } from "lucide-react";
import { useState } from "react";

import { useCatalog } from "../../api/queries";
import { distinct } from "../../shared/values/collections";
import { Note, Section } from "../../shared/ui/Layout";
import { setKey } from "../../shared/catalog/names";
import { SetLabel } from "../../shared/catalog/SetLabel";
import { Choices } from "../../shared/ui/Choices";
import { usefulSets } from "./chosen";
import type { FormProps } from "./form";
import { useUnfinished } from "./unfinished";

export function SetPicker({ form, change }: FormProps) {
  const catalog = useCatalog();
  const [draft, setDraft] = useState<string[]>();
  useUnfinished(Boolean(draft?.length) && "Add the set that you are combining, or cancel it.");
  const useful = usefulSets(catalog, form);
  const singles = catalog.extensions
    .filter(({ cores }) => cores.some((core) => form.cores.includes(core)))
    .map(({ id }) => id);
  const others = distinct([...singles, ...form.sets]).filter((set) => !useful.includes(set));
  const refusals = catalog.extensions.flatMap((each) =>
    form.cores.flatMap((core) => each.refusals?.[core] ?? []),
  );
  const options = (sets: string[]) =>
    sets.map((set) => ({
      value: set,
      label: <SetLabel set={set} />,
      hint: catalog.extensions.find(({ id }) => id === set)?.summary,
    }));
  const common = { chosen: form.sets, onChange: (sets: string[]) => change({ sets }) };
  const add = (sets: string[]) => change({ sets: distinct([...form.sets, ...sets]) });
  return (
    <Section
      title="3. ISE sets"
      subtitle="Each set is one candidate chip. Software alone is always included."
      actions={
        <Button
          variant="default"
          size="xs"
          leftSection={<Sparkles size={14} />}
          disabled={!useful.length}
          onClick={() => add(useful)}
        >
          Every useful combination
        </Button>
      }
    >
      <Stack gap="sm">
        <Choices label="These help your algorithms" options={options(useful)} {...common} />
        <Choices
          label={useful.length ? "Other sets" : "Extensions"}
          options={options(others)}
          {...common}
        />
        {refusals.map((reason) => (
          <Note key={reason}>{reason}</Note>
        ))}
        {draft ? (
          <Group align="flex-end" gap="xs">
            <Choices
              label="Extensions to combine on one core"
              options={options(singles)}
              chosen={draft}
              onChange={setDraft}
            />
            <Button
              size="xs"
              disabled={!draft.length}
              onClick={() => {
                add([setKey(draft)]);
                setDraft(undefined);
              }}
            >
              Add the set
            </Button>
            <Button variant="default" size="xs" onClick={() => setDraft(undefined)}>
              Cancel
            </Button>
          </Group>
        ) : (
          <Group>
            <Button variant="default" size="xs" onClick={() => setDraft([])}>
              Combine extensions…
            </Button>
          </Group>
        )}
      </Stack>
    </Section>
  );
}
