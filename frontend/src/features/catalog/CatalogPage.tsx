import "./catalog.css";

import { Alert, Group, SimpleGrid, Stack, Tabs, Text, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { Link } from "react-router";

import { useCatalog } from "../../api/queries";
import type { Algorithm, Extension } from "../../api/types";
import { algorithmsByKind, everySet, inUsualOrder } from "../../shared/catalog/algorithms";
import { distinct } from "../../shared/values/collections";
import { number } from "../../shared/values/format";
import { column, DataTable } from "../../shared/ui/DataTable";
import { Note, Page, Section } from "../../shared/ui/Layout";
import { coreName, DEFAULT_CORE, setKey, setName } from "../../shared/catalog/names";
import { SetLabel } from "../../shared/catalog/SetLabel";
import { StatusBadge } from "../../shared/runs/StatusBadge";
import { Empty } from "../../shared/ui/States";
import { oneOf, useUrlState } from "../../shared/browser/useUrlState";
import { alikeOnCores, bitFields, destinationNote } from "./encoding";
import { findAlgorithms, findExtensions } from "../../shared/catalog/search";

const DEFAULTS = { tab: "algorithms", search: "" };

/** Each extension that helps, alone or else in its smallest set. */
function firstSets(algorithm: Algorithm) {
  const sets = (algorithm.implementations_by_core[DEFAULT_CORE] ?? [])
    .filter(({ id }) => id === "compact")
    .flatMap((style) => style.extension_sets);
  const smallest = distinct(sets.flat()).map((id) => sets.find((set) => set.includes(id))!);
  return distinct((sets.length <= 8 ? sets : smallest).map(setKey));
}

export default function CatalogPage() {
  const catalog = useCatalog();
  const [state, update] = useUrlState(DEFAULTS);
  const tab = oneOf(state.tab, ["algorithms", "extensions"]);
  const algorithms = findAlgorithms(catalog, state.search);
  const extensions = findExtensions(catalog, state.search);
  const nothing = (
    <Empty title={`No ${tab === "algorithms" ? "algorithm" : "extension"} matches`}>
      Try a name, a kind, a standard or an instruction
      {algorithms.length + extensions.length > 0 && ", or see the other tab"}.
    </Empty>
  );
  return (
    <Page
      title="Catalog"
      subtitle="What ISEbench can run."
      actions={
        <TextInput
          type="search"
          w={300}
          aria-label="Search algorithms and extensions"
          placeholder="Search, as for gcm or zkne"
          leftSection={<Search size={15} />}
          value={state.search}
          onChange={(event) => update({ search: event.currentTarget.value })}
        />
      }
    >
      {catalog.plugins?.map(
        ({ name, problem }) =>
          problem && (
            <Alert key={name} color="red" title={`The plug-in ${name} is left out`}>
              {problem}
            </Alert>
          ),
      )}
      {catalog.plugins
        ?.flatMap(({ notices }) => notices ?? [])
        .map((notice) => (
          <Alert key={notice} color="yellow">
            {notice}
          </Alert>
        ))}
      <Tabs
        value={tab}
        onChange={(tab) => update({ tab: tab ?? DEFAULTS.tab })}
        keepMounted={false}
      >
        <Tabs.List mb="md">
          <Tabs.Tab value="algorithms">Algorithms ({algorithms.length})</Tabs.Tab>
          <Tabs.Tab value="extensions">Extensions ({extensions.length})</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="algorithms">
          {algorithms.length ? <Algorithms algorithms={algorithms} /> : nothing}
        </Tabs.Panel>
        <Tabs.Panel value="extensions">
          <SimpleGrid cols={{ base: 1, md: 2 }}>
            {extensions.map((extension) => (
              <ExtensionCard key={extension.id} extension={extension} />
            ))}
          </SimpleGrid>
          {!extensions.length && nothing}
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}

function Algorithms({ algorithms }: { algorithms: Algorithm[] }) {
  const catalog = useCatalog();
  const groups = algorithmsByKind(algorithms);
  const ids = (entries: { id: string }[]) => entries.map(({ id }) => id).join(", ");
  const columns = [
    column<Algorithm>("Algorithm", (a) => (
      <>
        <Link to={`/new?algorithms=${a.id}&sets=${firstSets(a).join()}`}>{a.name}</Link>
        <StatusBadge algorithm={a} />
      </>
    )),
    column<Algorithm>(
      "What it is",
      (a) => (
        <>
          {a.summary} {a.caution}
          <Text size="xs" c="dimmed">
            {a.standard}
          </Text>
        </>
      ),
      "prose",
    ),
    column<Algorithm>("Operations", (a) => ids(a.operations), "prose"),
    column<Algorithm>("Styles", (a) => ids(a.implementations), "prose"),
    column<Algorithm>("Helped by", (a) => (
      <Group gap="0 12px" miw={320}>
        {distinct(inUsualOrder(catalog, everySet(a)).flat()).map((id) => (
          <SetLabel key={id} set={id} />
        ))}
      </Group>
    )),
  ];
  return (
    <Stack className="algorithms">
      {groups.map((group) => (
        <Section key={group[0].kind} title={group[0].kind_name}>
          <DataTable label={`Algorithms: ${group[0].kind_name}`} columns={columns} rows={group} />
        </Section>
      ))}
    </Stack>
  );
}

function ExtensionCard({ extension }: { extension: Extension }) {
  const catalog = useCatalog();
  const helped = catalog.algorithms.filter((a) => everySet(a).flat().includes(extension.id));
  const names = (cores: string[]) => cores.map((core) => coreName(catalog, core)).join(", ");
  type Row = [string, Extension["instructions"][string]];
  const mnemonic = ([name, instruction]: Row) => (
    <>
      {name}
      <Text size="xs" c="dimmed" ff="text">
        {destinationNote(instruction)}
      </Text>
    </>
  );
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
          <SetLabel set={extension.id} />,{" "}
          {extension.ratified ? "ratified" : extension.plugin ? "plug-in" : "custom"}
        </Text>
      }
    >
      {alikeOnCores(extension).map(({ cores, instructions }) => (
        <div key={cores[0]}>
          <Text size="sm" fw={600} mt="xs">
            On {names(cores)}
          </Text>
          <DataTable
            label={`Instructions of ${extension.name} on ${names(cores)}`}
            columns={[
              column<Row>("Instruction", mnemonic, "mono"),
              column<Row>("Encoding, bit 31 to bit 0", encoding),
              column<Row>("Cycles", ([, { cycles }]) => cycles, "number"),
            ]}
            rows={Object.entries(instructions)}
          />
        </div>
      ))}
      {Object.values(extension.refusals ?? {}).map((reason) => (
        <Note key={reason}>{reason}</Note>
      ))}
      {!!extension.state_bits && (
        <Note>
          It keeps {number(extension.state_bits)} bits of state, which an interrupt handler that
          uses it must save.
        </Note>
      )}
      {extension.conflicts.length > 0 && (
        <Note>
          Not together with: {extension.conflicts.map((id) => setName(catalog, id)).join(", ")}.
        </Note>
      )}
      <Note>Defined in: {extension.standard}.</Note>
      <Note>Used by: {helped.map(({ name }) => name).join(", ") || "nothing yet"}.</Note>
    </Section>
  );
}
