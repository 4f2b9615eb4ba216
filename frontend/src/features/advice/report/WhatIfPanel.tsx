import { Group, Loader, SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { useCatalog } from "../../../api/queries";
import { sessionQuery } from "../../../api/session";
import type { Advice } from "../../../shared/advice/types";
import { algorithmName } from "../../../shared/catalog/names";
import { Section } from "../../../shared/ui/Layout";
import { Failure } from "../../../shared/ui/States";
import { NumberField } from "../../../shared/values/NumberField";
import { BatteryUse, Targets } from "../form/Limits";
import { COUNT, withCount } from "../request";
import type { WhatIf } from "./useWhatIf";

export function WhatIfPanel({ advice, whatIf }: { advice: Advice; whatIf: WhatIf }) {
  const catalog = useCatalog();
  const { data: session } = useQuery(sessionQuery);
  const { request, change, error, isBehind } = whatIf;
  const { workload } = request;
  return (
    <Section
      title="Change the question"
      subtitle={
        session?.signed_in === false
          ? "A changed question is a submission, so it needs this server's token."
          : "The answer and the link follow as you type."
      }
      actions={isBehind && !error && <Loader size={16} aria-hidden />}
    >
      <Stack gap="xs">
        <SimpleGrid cols={2} spacing="xs">
          <Targets {...{ request, change }} errorAt={() => undefined} width="auto" />
          {advice.baseline?.energy_pj != null && (
            <BatteryUse {...{ request, change }} errorAt={() => undefined} width="auto" />
          )}
        </SimpleGrid>
        <Failure
          error={error && new Error(`${error.message} The page still shows the earlier answer.`)}
        />
        <Text size="xs" fw={500} mt={4}>
          Counts
        </Text>
        <Stack gap="xs" mah={250} className="scroller">
          {workload.map((item, index) => {
            const name = advice.item_names[index] ?? algorithmName(catalog, item.algorithm);
            return (
              <Group key={index} gap="xs" wrap="nowrap" align="flex-start">
                <Text size="xs" flex={1} miw={0} mih={30} className="item-name">
                  {item.label && <b>{item.label}</b>}
                  {name}
                </Text>
                <NumberField
                  {...{ ...COUNT, size: "xs", w: 110 }}
                  aria-label={`Count of item ${index + 1}, ${name}`}
                  value={item.count ?? 1}
                  onChange={(count: number) =>
                    change({ workload: workload.with(index, withCount(item, count)) })
                  }
                />
              </Group>
            );
          })}
        </Stack>
      </Stack>
    </Section>
  );
}
