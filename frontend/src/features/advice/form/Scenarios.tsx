import { Button, Group, List, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";

import { useCatalog } from "../../../api/queries";
import type { AdviceRequest, Scenario } from "../../../shared/advice/types";
import { algorithmName } from "../../../shared/catalog/names";
import { distinct } from "../../../shared/values/collections";
import { listed } from "../../../shared/values/format";

interface Props {
  scenarios: Scenario[];
  chosen?: string;
  onChoose: (request: AdviceRequest, id: string) => void;
}

export function Scenarios({ scenarios, chosen, onChoose }: Props) {
  const catalog = useCatalog();
  return (
    <Stack component="section" aria-label="Scenarios" gap="xs">
      <Title order={2}>Start from a scenario</Title>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }} spacing="xs">
        {scenarios.map(({ id, name, request }) => (
          <Paper
            key={id}
            component="button"
            p="sm"
            className="card pressable scenario"
            aria-pressed={id === chosen}
            onClick={() => onChoose(request, id)}
          >
            <Text span size="sm" fw={600}>
              {name}
            </Text>
            <Text span size="xs" c="dimmed">
              {listed(
                distinct(
                  request.workload.map(({ algorithm }) => algorithmName(catalog, algorithm)),
                ),
              )}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
    </Stack>
  );
}

/** What a scenario or a file says of its workload. The report repeats it. */
export function Background({ request, onDrop }: { request: AdviceRequest; onDrop: () => void }) {
  const { description, references = [] } = request;
  if (!description && !references.length) return null;
  return (
    <Paper component="section" aria-label="The workload's sources" className="card tinted" p="sm">
      <Group align="flex-start" gap="xs">
        <Text size="sm" flex="1 1 300px">
          {description}
        </Text>
        <Button size="compact-xs" variant="default" onClick={onDrop}>
          Leave this out of the report
        </Button>
      </Group>
      {references.length > 0 && (
        <List size="xs" mt={4} aria-label="Sources">
          {references.map((reference, index) => (
            <List.Item key={index}>{reference}</List.Item>
          ))}
        </List>
      )}
    </Paper>
  );
}
