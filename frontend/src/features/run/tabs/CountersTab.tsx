import { SimpleGrid, Stack } from "@mantine/core";

import { useCatalog } from "../../../api/queries";
import type { Result, RunSpec } from "../../../api/types";
import { column, DataTable } from "../../../shared/ui/DataTable";
import { number } from "../../../shared/values/format";
import { Note, Section } from "../../../shared/ui/Layout";
import { ShareBar } from "../parts";

type Counter = [name: string, count: number];
type Symbol = Result["symbols"][number];

const ACCESSES: Record<string, string> = {
  fetches: "Words fetched, with the prefetches that a jump discarded",
  loads: "Words loaded. A misaligned load that spans two counts twice.",
  stores: "Words stored to. A misaligned store that spans two counts twice.",
  flash_loads: "Loads that went to flash or its line buffer",
};

export function CountersTab({ spec, result }: { spec: RunSpec; result: Result }) {
  const { cores, memory_counters } = useCatalog();
  const events = cores.find(({ id }) => id === spec.core)?.counters ?? {};
  const meanings = { ...events, ...memory_counters };
  const counters = Object.entries(result.counters);
  const name = column<Counter>("Counter", ([name]) => name, "mono");
  const value = column<Counter>("Count", ([, count]) => number(count), "number");
  const meaning = column<Counter>("Meaning", ([name]) => meanings[name], "prose");
  const instructions = counters.filter(([name]) => !(name in meanings));
  const largest = Math.max(...result.symbols.map((symbol) => symbol.bytes));
  const size = (symbol: Symbol) => (
    <>
      {number(symbol.bytes)}
      <ShareBar share={symbol.bytes / largest} />
    </>
  );
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Section title="The core's events">
        <DataTable
          label="Events"
          columns={[name, value, meaning]}
          rows={counters.filter(([name]) => name in events)}
        />
      </Section>
      <Stack miw={0}>
        {result.accesses && (
          <Section title="Accesses to memory">
            <DataTable
              label="Accesses"
              columns={[name, value, column<Counter>("Meaning", ([id]) => ACCESSES[id], "prose")]}
              rows={Object.entries(result.accesses).filter(
                ([id]) => result.memory_system || id !== "flash_loads",
              )}
            />
          </Section>
        )}
        {result.memory_system && (
          <Section title="The memory system's events">
            <DataTable
              label="Memory events"
              columns={[name, value, meaning]}
              rows={counters.filter(([name]) => name in memory_counters)}
            />
          </Section>
        )}
        {instructions.length > 0 && (
          <Section title="Extension instructions">
            <DataTable label="Instruction counts" columns={[name, value]} rows={instructions} />
          </Section>
        )}
        <Section title="Symbol sizes">
          <DataTable
            label="Symbols"
            columns={[
              column<Symbol>("Symbol", (symbol) => symbol.name, "mono"),
              column<Symbol>("Kind", ({ kind }) => (kind === "code" ? "code" : "static data")),
              column<Symbol>("Bytes", size, "number"),
            ]}
            rows={result.symbols}
          />
          <Note>
            The totals of code and static data also include padding, and constants without a name.
          </Note>
        </Section>
      </Stack>
    </SimpleGrid>
  );
}
