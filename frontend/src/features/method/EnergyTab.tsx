import { Alert, List, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useCallback } from "react";

import { api, ApiError, unwrap } from "../../api/client";
import { useCatalog } from "../../api/queries";
import type { EnergyModel } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import type { Ink } from "../../charts/figure";
import { column, DataTable } from "../../shared/ui/DataTable";
import { defaultProfile } from "../../shared/energy/energy";
import { Facts } from "../../shared/ui/Facts";
import { number } from "../../shared/values/format";
import { Section } from "../../shared/ui/Layout";
import { coreName, DEFAULT_CORE } from "../../shared/catalog/names";
import { CoreChoice, useChosenCore } from "./CoreChoice";
import { errorOf, validationFigure } from "./figures";

type Point = EnergyModel["points"][number];

/** The model, or why the core has none. */
async function modelOf(core: string) {
  try {
    return await unwrap(api.GET("/api/v1/energy-model", { params: { query: { core } } }));
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return error.message;
    throw error;
  }
}

export function EnergyTab() {
  const core = useChosenCore();
  const { data: model } = useSuspenseQuery({
    queryKey: ["energy-model", core],
    queryFn: () => modelOf(core),
  });
  return (
    <Stack>
      <CoreChoice />
      {typeof model === "string" ? (
        <Alert color="gray">{model} Its runs have the energy of their memory, and no total.</Alert>
      ) : (
        <Model model={model} />
      )}
    </Stack>
  );
}

function Model({ model }: { model: EnergyModel }) {
  const catalog = useCatalog();
  const profile = defaultProfile(catalog);
  const { provenance: origin } = model;
  const heldOut = model.points.filter((point) => point.held_out);
  const fromFlash = heldOut.filter((point) => point.from_flash).map((p) => Math.abs(errorOf(p)));
  const defaultCore = coreName(catalog, DEFAULT_CORE);
  return (
    <Stack>
      <Paper component="section" aria-label="Finding" className="card tinted">
        <Text size="lg" fw={550}>
          On {heldOut.length} programs left out of the fit, the model of{" "}
          {coreName(catalog, model.core)} is {number(model.mean_error_percent, 1)}% from gate-level
          simulation on average, and {number(model.worst_error_percent, 1)}% at worst.
        </Text>
        <Text mt={4}>
          This is not silicon. The absolute scale is an assumption, so quote ratios rather than
          totals.
        </Text>
      </Paper>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Validation model={model} show="energy" title="Model against gate level" />
        <Validation model={model} show="error" title="Error of the model" />
        <Section title="How energy is priced">
          <Facts
            facts={{
              Core: `Each run counts events and bit toggles. Their weights come from ${model.points.length - heldOut.length} programs run on the mapped, clock-gated netlist, with each net's toggles priced from the Liberty tables.`,
              Scale: `On ${defaultCore}, software SHA-256 takes ${number(model.reference_pj_per_cycle, 1)} pJ a cycle in ${origin.library}. The default profile assumes ${profile.core_pj_per_cycle} pJ for it, and scales every run on every core alike.`,
              Memory: `Bits moved, at ${profile.read_fj_per_bit} fJ a bit read and ${profile.write_fj_per_bit} fJ a bit written. ${profile.source}`,
              "Algorithms left out of the fit": origin.held_out_algorithms.join(", "),
              "Wait states": fromFlash.length
                ? `${fromFlash.length} of the held-out programs ran from flash. On those the model is off by ${number(Math.max(...fromFlash), 1)}% at worst.`
                : "No held-out program ran from flash, so the error there is not known.",
              ...(origin.carried_from && {
                Units: `Only the core's weights were fitted to this core. The units' own costs are those fitted on ${defaultCore} (${origin.carried_from}). The held-out programs ran on this core's netlists, with units and without.`,
              }),
              Version: model.version,
              Flow: origin.flow,
            }}
          />
        </Section>
        <Section title="What is left out">
          <List size="sm" spacing={6}>
            {model.left_out.map((item) => (
              <List.Item key={item}>{item}</List.Item>
            ))}
          </List>
        </Section>
      </SimpleGrid>
      <Section title="The held-out programs">
        <DataTable
          label="Validation"
          columns={[
            column<Point>("Program", (point) => point.name, "mono"),
            column<Point>("Cycles", (point) => number(point.cycles), "number"),
            column<Point>("Gate level (nJ)", (point) => number(point.gate_pj / 1000, 1), "number"),
            column<Point>("Model (nJ)", (point) => number(point.model_pj / 1000, 1), "number"),
            column<Point>(
              "Error of the model",
              (point) => `${number(errorOf(point), 2)}%`,
              "number",
            ),
          ]}
          rows={heldOut.toSorted((a, b) => a.name.localeCompare(b.name))}
        />
      </Section>
    </Stack>
  );
}

function Validation({
  model,
  show,
  title,
}: {
  model: EnergyModel;
  show: "energy" | "error";
  title: string;
}) {
  const catalog = useCatalog();
  const draw = useCallback(
    (ink: Ink) => validationFigure(model, show, catalog, ink),
    [model, show, catalog],
  );
  return (
    <ChartCard
      title={title}
      subject={`energy model ${model.version}`}
      draw={draw}
      whenEmpty=""
      caption={`Each point is one program on one chip, in ${model.provenance.library} without scaling.`}
      method="Zero-delay simulation, without glitches, wires or the clock tree."
      revision={model.version}
    />
  );
}
