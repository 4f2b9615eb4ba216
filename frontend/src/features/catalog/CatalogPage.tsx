import "./catalog.css";

import { Group, SimpleGrid, Stack, Tabs, Text, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { useCatalog } from "../../api/queries";
import type { Algorithm, Extension } from "../../api/types";
import { algorithmsByKind, matches } from "../../shared/algorithms";
import { distinct } from "../../shared/collections";
import { column, DataTable } from "../../shared/DataTable";
import { Note, Page, Section } from "../../shared/Layout";
import { setKey } from "../../shared/names";
import { SetLabel } from "../../shared/SetLabel";
import { Empty } from "../../shared/States";
import { oneOf, useUrlState } from "../../shared/useUrlState";
import { bitFields } from "./encoding";

const DEFAULTS = { tab: "algorithms" };

const setsOf = (algorithm: Algorithm) =>
  algorithm.implementations.flatMap((style) => style.extension_sets);

export default function CatalogPage() {
  const catalog = useCatalog();
  const [state, update] = useUrlState(DEFAULTS);
  const tab = oneOf(state.tab, ["algorithms", "extensions"]);
  return (
    <Page title="Catalog" subtitle="What ISEbench can run.">
      <Tabs
        value={tab}
        onChange={(tab) => update({ tab: tab ?? DEFAULTS.tab })}
        keepMounted={false}
      >
        <Tabs.List mb="md">
          <Tabs.Tab value="algorithms">Algorithms ({catalog.algorithms.length})</Tabs.Tab>
          <Tabs.Tab value="extensions">Extensions ({catalog.extensions.length})</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="algorithms">
          <Algorithms />
        </Tabs.Panel>
        <Tabs.Panel value="extensions">
          <SimpleGrid cols={{ base: 1, md: 2 }}>
            {catalog.extensions.map((extension) => (
              <ExtensionCard key={extension.id} extension={extension} />
            ))}
          </SimpleGrid>
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}

function Algorithms() {
  const [search, setSearch] = useState("");
  const groups = algorithmsByKind(useCatalog().algorithms.filter((each) => matches(each, search)));
  const ids = (entries: { id: string }[]) => entries.map(({ id }) => id).join(", ");
  const columns = [
    column<Algorithm>("Algorithm", (a) => (
      <Link to={`/new?algorithms=${a.id}&sets=${distinct(setsOf(a).map(setKey)).join()}`}>
        {a.name}
      </Link>
    )),
    column<Algorithm>(
      "What it is",
      (a) => (
        <>
          {a.summary}
          <Text size="xs" c="dimmed">
            {a.standard}
          </Text>
        </>
      ),
      "prose",
    ),
    column<Algorithm>("Operations", (a) => ids(a.operations)),
    column<Algorithm>("Styles", (a) => ids(a.implementations)),
    column<Algorithm>("Helped by", (a) => (
      <Group gap="sm" wrap="nowrap">
        {distinct(setsOf(a).flat()).map((id) => (
          <SetLabel key={id} set={id} />
        ))}
      </Group>
    )),
  ];
  return (
    <Stack className="algorithms">
      <TextInput
        type="search"
        maw={320}
        aria-label="Search algorithms"
        placeholder="Search"
        leftSection={<Search size={15} />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      {groups.map((group) => (
        <Section key={group[0].kind} title={group[0].kind_name}>
          <DataTable label={`Algorithms: ${group[0].kind_name}`} columns={columns} rows={group} />
        </Section>
      ))}
      {!groups.length && (
        <Empty title="No algorithm matches">Try a name, a kind or a standard.</Empty>
      )}
    </Stack>
  );
}

function ExtensionCard({ extension }: { extension: Extension }) {
  const helped = useCatalog().algorithms.filter((a) => setsOf(a).flat().includes(extension.id));
  const instructions = Object.entries(extension.instructions);
  type Row = (typeof instructions)[number];
  const encoding = ([, { encoding }]: Row) => (
    <div className="encoding mono">
      {bitFields(encoding).map(({ text, width, isOperand }, index) => (
        <span key={index} className={isOperand ? "tinted" : undefined} style={{ flexGrow: width }}>
          {text}
        </span>
      ))}
    </div>
  );
  return (
    <Section
      title={extension.name}
      subtitle={extension.summary}
      actions={
        <Text size="sm">
          <SetLabel set={extension.id} />, {extension.ratified ? "ratified" : "custom"}
        </Text>
      }
    >
      <DataTable
        label={`Instructions of ${extension.name}`}
        columns={[
          column<Row>("Instruction", ([name]) => name, "mono"),
          column<Row>("Encoding, bit 31 to bit 0", encoding),
          column<Row>("Cycles", ([, { cycles }]) => cycles, "number"),
        ]}
        rows={instructions}
      />
      <Note>Defined in: {extension.standard}.</Note>
      <Note>Used by: {helped.map(({ name }) => name).join(", ") || "nothing yet"}.</Note>
    </Section>
  );
}
