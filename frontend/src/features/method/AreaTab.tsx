import { Alert, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";

import { useCatalog } from "../../api/queries";
import type { AreaReport } from "../../api/types";
import { areaQuery, SynthesisOffer } from "../../shared/area";
import { Choices } from "../../shared/Choices";
import { column, DataTable } from "../../shared/DataTable";
import { Facts } from "../../shared/Facts";
import { number, percent } from "../../shared/format";
import { Note, Section } from "../../shared/Layout";
import { setKey } from "../../shared/names";
import { setArea } from "../../shared/setArea";
import { SetLabel } from "../../shared/SetLabel";

type Row = AreaReport["sets"][number];
type Unit = [string, AreaReport["units"][string]];

export function AreaTab() {
  const { data: report } = useSuspenseQuery(areaQuery);
  return (
    <Stack>
      {!report.current && (
        <Alert color="yellow">The RTL has changed since these figures were synthesized.</Alert>
      )}
      <Section
        title="The core with each set"
        subtitle={`The base core has ${number(report.core_ge)} gate equivalents (GE): its cell area over that of one NAND2.`}
      >
        <DataTable
          label="Areas of sets"
          columns={[
            column<Row>("ISE set", ({ extensions }) => <SetLabel set={setKey(extensions)} />),
            column<Row>("Added (GE)", (row) => number(row.added_ge), "number"),
            column<Row>("Added", (row) => percent(row.added_percent / 100, 1), "number"),
            column<Row>("Total (GE)", (row) => number(row.core_ge + row.added_ge), "number"),
            column<Row>("Longest path (ns)", (row) => number(row.longest_path_ns, 2), "number"),
            column<Row>("Lengthens the critical path", (row) =>
              row.lengthens_critical_path ? <b>Yes</b> : "No",
            ),
          ]}
          rows={report.sets}
        />
        <Note>
          Mapping the same logic again moves a total by up to {number(report.noise_ge)} GE and a
          path by up to {number(report.noise_ns, 2)} ns. Smaller differences mean nothing.
        </Note>
      </Section>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Section title="Each unit alone" subtitle="With its decoder and operand isolation.">
          <DataTable
            label="Areas of units"
            columns={[
              column<Unit>("Unit", ([id]) => <SetLabel set={id} />),
              column<Unit>("Area (GE)", ([, unit]) => number(unit.ge), "number"),
              column<Unit>(
                "Longest path (ns)",
                ([, unit]) => number(unit.longest_path_ns, 2),
                "number",
              ),
              column<Unit>(
                "By Marshall's method (GE)",
                ([, unit]) => number(unit.marshall_ge),
                "number",
              ),
            ]}
            rows={Object.entries(report.units)}
          />
        </Section>
        <AnySet report={report} />
      </SimpleGrid>
      <Section title="How they were obtained">
        <Facts
          facts={{
            Library: report.library,
            Flow: report.flow,
            "Register file": report.register_file,
            Method: report.method,
          }}
        />
      </Section>
    </Stack>
  );
}

function AnySet({ report }: { report: AreaReport }) {
  const options = useCatalog().extensions.map(({ id }) => ({
    value: id,
    label: <SetLabel set={id} />,
  }));
  const [chosen, setChosen] = useState<string[]>([]);
  const area = chosen.length ? setArea(report, setKey(chosen)) : undefined;
  return (
    <Section
      title="Any other set"
      subtitle="An estimate at once, and the exact figure in under a minute."
    >
      <Choices label="One core with" options={options} chosen={chosen} onChange={setChosen} />
      {area && (
        <Group mt="md" fz="sm">
          <Text fz={24} fw={650}>
            +{number(area.ge)} GE
          </Text>
          {area.estimated ? (
            <SynthesisOffer report={report} set={setKey(chosen)} />
          ) : (
            "From synthesis"
          )}
        </Group>
      )}
    </Section>
  );
}
