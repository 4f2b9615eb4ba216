import { List, Stack, Text } from "@mantine/core";

import type { Advice } from "../../../shared/advice/types";
import { column, DataTable } from "../../../shared/ui/DataTable";
import { Section } from "../../../shared/ui/Layout";
import { exactly, MISSING, number } from "../../../shared/values/format";

type Platform = Advice["platforms"][number];

const PLATFORM_COLUMNS = [
  column<Platform>("Platform", ({ name }) => name, "prose"),
  column<Platform>("Core (GE)", ({ core_ge }) => number(core_ge), "number"),
  column<Platform>("Cache, assumed (GE)", ({ cache_ge }) => number(cache_ge || null), "number"),
  column<Platform>("Added to the first (GE)", ({ added_ge }) => number(added_ge), "number"),
  column<Platform>("Left out", ({ left_out }) => left_out ?? "No", "prose"),
];

/** What the asker gave, and what the answer assumes. */
export function Question({ advice }: { advice: Advice }) {
  const { request, item_names, platforms, assumptions } = advice;
  const { description, references = [], workload } = request;
  const items = workload.map((item, index) => ({ ...item, name: item_names[index] }));
  type Item = (typeof items)[number];
  const columns = [
    column<Item>("Item", ({ label, name }) => (label ? `${label}: ${name}` : name), "prose"),
    column<Item>("Count", ({ count }) => exactly(count ?? 1), "number"),
    column<Item>("Where the count comes from", ({ note }) => note || MISSING, "prose"),
  ];
  const hasNotes = workload.some(({ note }) => note);
  return (
    <>
      {(description || hasNotes || references.length > 0) && (
        <Section title="The workload and its sources">
          <Stack gap="xs">
            {description && <Text size="sm">{description}</Text>}
            {hasNotes && <DataTable label="Sources of the counts" columns={columns} rows={items} />}
            <Bullets texts={references} />
          </Stack>
        </Section>
      )}
      <Section title="Assumptions">
        <Stack gap="xs">
          {request.constant_time && (
            <Text size="sm">Only code that passes the timing check was considered.</Text>
          )}
          <Bullets texts={assumptions} />
          {platforms.length > 1 && (
            <DataTable label="Platforms" columns={PLATFORM_COLUMNS} rows={platforms} />
          )}
        </Stack>
      </Section>
    </>
  );
}

const Bullets = ({ texts }: { texts: string[] }) =>
  texts.length > 0 && (
    <List size="sm" spacing={4}>
      {texts.map((text, index) => (
        <List.Item key={index}>{text}</List.Item>
      ))}
    </List>
  );
