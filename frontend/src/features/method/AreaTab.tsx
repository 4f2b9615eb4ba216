import { Alert, Group, List, SimpleGrid, Stack, Text } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";

import { useCatalog } from "../../api/queries";
import type { AreaReport } from "../../api/types";
import { areaQueryOf, SynthesisOffer } from "../../shared/area/area";
import { Choices } from "../../shared/ui/Choices";
import { column, DataTable } from "../../shared/ui/DataTable";
import { Facts } from "../../shared/ui/Facts";
import { number, percent } from "../../shared/values/format";
import { Note, Section } from "../../shared/ui/Layout";
import { setKey, setName } from "../../shared/catalog/names";
import { conflictIn, setArea, unitMembers, unitsOf } from "../../shared/area/setArea";
import { SetLabel } from "../../shared/catalog/SetLabel";
import { useUrlState } from "../../shared/browser/useUrlState";
import { CoreAreas } from "./CoreAreas";
import { CoreChoice, useChosenCore } from "./CoreChoice";
import { SpeedAreas } from "./SpeedAreas";

type Row = AreaReport["sets"][number];
type Unit = [string, AreaReport["units"][string]];

const DEFAULTS = { set: "" };

export function AreaTab() {
  const { data: report } = useSuspenseQuery(areaQueryOf(useChosenCore()));
  return (
    <Stack>
      <CoreAreas />
      <CoreChoice />
      {!report.current && (
        <Alert color="yellow">The RTL has changed since these figures were synthesized.</Alert>
      )}
      {report.core_ge !== null && <Sets report={report} coreGe={report.core_ge} />}
      {report.speed && <SpeedAreas speed={report.speed} memory={report.memory_method} />}
      <Units report={report} />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {!!report.notes?.length && (
          <Section title="What the units share">
            <List size="sm" spacing={6}>
              {report.notes.map((note) => (
                <List.Item key={note}>{note}</List.Item>
              ))}
            </List>
          </Section>
        )}
        <AnySet key={report.core} report={report} />
      </SimpleGrid>
      <Section title="How the gate equivalents were obtained">
        <Facts
          facts={{
            Library: report.library,
            Flow: report.flow,
            ...(report.register_file && { "Register file": report.register_file }),
            Method: report.method,
          }}
        />
      </Section>
    </Stack>
  );
}

function Sets({ report, coreGe }: { report: AreaReport; coreGe: number }) {
  return (
    <Section
      title="The core with each set"
      subtitle={`Mapped for area in ${report.library}, the base core has ${number(coreGe)} gate equivalents (GE): its cell area over that of one NAND2.`}
    >
      <DataTable
        label="Areas of sets"
        columns={[
          column<Row>("ISE set", ({ extensions }) => <SetLabel set={setKey(extensions)} />),
          column<Row>("Added area (GE)", (row) => number(row.added_ge), "number"),
          column<Row>(
            "Share of the base core",
            (row) => percent(row.added_ge / coreGe, 1),
            "number",
          ),
          column<Row>("Core with the set (GE)", (row) => number(coreGe + row.added_ge), "number"),
          column<Row>("Longest path (ns)", (row) => number(row.longest_path_ns, 2), "number"),
          column<Row>("Lengthens the critical path", (row) =>
            row.lengthens_critical_path ? (
              <b>Yes</b>
            ) : row.lengthens_critical_path === null ? (
              "Not known"
            ) : (
              "No"
            ),
          ),
        ]}
        rows={report.sets}
      />
      {report.port_ge != null && (
        <Note>
          Each added area includes the core's port for units. Any other set is estimated as its
          units alone{report.port_ge > 0 && `, plus ${number(report.port_ge)} GE for the port`}.
        </Note>
      )}
      {!!report.read_port_ge && (
        <Note>
          A unit with a third operand needs a wider port, which its added area includes, and which a
          chip has only once.
        </Note>
      )}
      <Note>
        {report.noise_ge === null
          ? "How far mapping the same logic again moves these figures has not been measured."
          : `Mapping the same logic again moves a total by up to ${number(report.noise_ge)} GE and a path by up to ${number(report.noise_ns, 2)} ns. Smaller differences mean nothing.`}
      </Note>
    </Section>
  );
}

function Units({ report }: { report: AreaReport }) {
  const figure = (
    title: string,
    field: Exclude<keyof Unit[1], "reads_third" | "writes_pair">,
    digits: 0 | 2 = 0,
  ) => column<Unit>(title, ([, unit]) => number(unit[field], digits), "number");
  const withoutCore =
    report.core_ge === null ? " This core is not synthesized, so it has no area of its own." : "";
  return (
    <Section
      title="Each unit alone"
      subtitle={`With its decoder and operand isolation, in gate equivalents (GE).${withoutCore}`}
    >
      <DataTable
        label="Areas of units"
        columns={[
          column<Unit>("Unit", ([id]) => (
            <>
              <SetLabel set={setKey(unitMembers(id))} />
              {unitMembers(id).length > 1 && " (shared)"}
            </>
          )),
          figure("Area (GE)", "ge"),
          figure("Longest path (ns)", "longest_path_ns", 2),
          figure("By Marshall's method (GE)", "marshall_ge"),
          figure("Logic depth (gates)", "depth_gates"),
          figure("Encryption-only unit (GE)", "encrypt_only_ge"),
          figure("Datapath alone (GE)", "datapath_ge"),
        ]}
        rows={Object.entries(report.units)}
      />
      <Note>
        The last four columns count simple gates without a cell library, as Marshall et al. and
        Nişancı et al. do. The datapath leaves out the decoder and operand isolation.
      </Note>
    </Section>
  );
}

function AnySet({ report }: { report: AreaReport }) {
  const catalog = useCatalog();
  const options = Object.keys(report.units)
    .filter((unit) => unitMembers(unit).length === 1)
    .map((id) => ({ value: id, label: <SetLabel set={id} /> }));
  const [state, update] = useUrlState(DEFAULTS);
  const chosen = state.set.split("_").filter((id) => id in report.units);
  const setChosen = (ids: string[]) => update({ set: ids.join("_") });
  const set = setKey(chosen);
  const area = chosen.length ? setArea(report, set) : undefined;
  const conflict = conflictIn(report, set);
  const shared = unitsOf(report, set).filter((unit) => unitMembers(unit).length > 1);
  return (
    <Section
      title="Any other set"
      subtitle={
        report.core_ge === null
          ? "The sum of its units."
          : "An estimate at once, and the exact figure in about a minute."
      }
    >
      <Choices
        label="Extensions to combine on one core"
        options={options}
        chosen={chosen}
        onChange={setChosen}
      />
      {conflict && (
        <Alert color="yellow" mt="md">
          {conflict}
        </Alert>
      )}
      {area && (
        <Group mt="md" fz="sm">
          <Text fz={24} fw={650}>
            +{number(area.ge)} GE
          </Text>
          {area.estimated ? <SynthesisOffer report={report} set={set} /> : "From synthesis"}
        </Group>
      )}
      {area &&
        shared.map((unit) => (
          <Note key={unit}>{setName(catalog, setKey(unitMembers(unit)))} is one shared unit.</Note>
        ))}
    </Section>
  );
}
