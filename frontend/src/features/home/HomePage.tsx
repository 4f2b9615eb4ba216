import { Button, Group, Loader, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { ArrowRight, BadgeCheck, Cpu, Scale } from "lucide-react";
import { Link } from "react-router";

import { submitMatrix } from "../../api/queries";
import { loadPlotly } from "../../charts/plotly";
import { useNewComparison } from "../../shared/energy/offered";
import { setKey } from "../../shared/catalog/names";
import { SetLabel } from "../../shared/catalog/SetLabel";
import { Failure } from "../../shared/ui/States";
import { type Example, EXAMPLES } from "./examples";

const PRINCIPLES = [
  {
    Icon: Cpu,
    title: "Real RTL",
    text: "Firmware runs cycle by cycle on open cores such as Ibex and CVA6, under Verilator, with each extension as a hardware unit.",
  },
  {
    Icon: BadgeCheck,
    title: "Every output checked",
    text: "A run counts only if it agrees with an independent implementation. Each figure keeps its tools, flags and sources.",
  },
  {
    Icon: Scale,
    title: "A fair baseline",
    text: "A speed-up is over software of the same style, tuned as hard. Energy is a model, and says what it assumes.",
  },
];

export function HomePage() {
  useDocumentTitle("ISEbench");
  return (
    <Stack gap={40} pt={{ base: 8, sm: 32 }}>
      <Stack gap="md" maw={780}>
        <Title fz={{ base: 30, sm: 44 }} lh={1.12}>
          Which cryptography extensions should your RISC&#8209;V chip have?
        </Title>
        <Text size="lg" c="dimmed">
          Describe what your chip does. ISEbench builds the firmware, runs it on a real core, and
          recommends a set of instruction set extensions (ISEs): what each buys in cycles, memory
          and energy, and what it costs in area.
        </Text>
        <Group gap="sm">
          <Button component={Link} to="/advise" size="md" rightSection={<ArrowRight size={18} />}>
            Get advice for your workload
          </Button>
          <Button component={Link} to="/new" size="md" variant="default">
            Build a comparison
          </Button>
          <Button component={Link} to="/studies" size="md" variant="default">
            Rerun the papers
          </Button>
        </Group>
      </Stack>

      <Stack component="section" gap="sm">
        <Title order={2}>Or start from a question</Title>
        <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }}>
          {EXAMPLES.map((example) => (
            <ExampleCard key={example.question} example={example} />
          ))}
        </SimpleGrid>
      </Stack>

      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xl">
        {PRINCIPLES.map(({ Icon, title, text }) => (
          <div key={title}>
            <Group gap={8} mb={4}>
              <Icon size={18} color="var(--mantine-color-anchor)" />
              <Title order={2} size="h3">
                {title}
              </Title>
            </Group>
            <Text size="sm" c="dimmed">
              {text}
            </Text>
          </div>
        ))}
      </SimpleGrid>
    </Stack>
  );
}

function ExampleCard({ example }: { example: Example }) {
  const { question, detail, matrix, view } = example;
  const open = useNewComparison(submitMatrix, view);
  const start = () => {
    void loadPlotly();
    if (!open.isPending) open.mutate({ ...matrix, title: question });
  };
  return (
    <Stack gap="xs">
      <Paper component="button" className="card pressable" flex={1} onClick={start}>
        <Stack component="span" gap={4} h="100%">
          <Text span fw={600}>
            {question}
          </Text>
          <Text span size="sm" c="dimmed">
            {detail}
          </Text>
          <Group component="span" gap="sm" fz="xs" mt="auto" pt="xs">
            {matrix.extension_sets.map(setKey).map((set) => (
              <SetLabel key={set} set={set} />
            ))}
            <Group component="span" ml="auto" c="var(--mantine-color-anchor)">
              {open.isPending ? <Loader size={16} /> : <ArrowRight size={16} />}
            </Group>
          </Group>
        </Stack>
      </Paper>
      <Failure error={open.error} />
    </Stack>
  );
}
