import { Alert, Chip, Group, List, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useCallback } from "react";

import { api, ApiError, unwrap } from "../../api/client";
import { useCatalog } from "../../api/queries";
import type { EnergyModel, Technology } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import type { Ink } from "../../charts/figure";
import { column, DataTable } from "../../shared/ui/DataTable";
import { defaultProfile, firstProcess } from "../../shared/energy/prices";
import { useUrlState } from "../../shared/browser/useUrlState";
import { Facts } from "../../shared/ui/Facts";
import { capitalize, number } from "../../shared/values/format";
import { Section } from "../../shared/ui/Layout";
import { coreName, DEFAULT_CORE } from "../../shared/catalog/names";
import { CoreChoice, useChosenCore } from "./CoreChoice";
import { byModel, errorOf, onGates, validationFigure } from "./figures";
import { ProcessParts, processFacts } from "./ProcessFacts";

type Point = EnergyModel["points"][number];

/** The model, or why the core has none. */
async function modelOf(core: string, technology: string) {
  try {
    return await unwrap(
      api.GET("/api/v1/energy-model", { params: { query: { core, technology } } }),
    );
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return error.message;
    throw error;
  }
}

const DEFAULTS = { technology: "" };

export function EnergyTab() {
  const catalog = useCatalog();
  const [state, update] = useUrlState(DEFAULTS);
  const profiles = [...catalog.technologies.filter((t) => t.is_process), defaultProfile(catalog)];
  const profile = profiles.find(({ id }) => id === state.technology) ?? defaultProfile(catalog);
  const core = useChosenCore();
  const { data: model } = useSuspenseQuery({
    queryKey: ["energy-model", core, profile.id],
    queryFn: () => modelOf(core, profile.id),
  });
  return (
    <Stack>
      <Chip.Group multiple={false} value={profile.id} onChange={(id) => update({ technology: id })}>
        <Group role="radiogroup" aria-label="Profile" gap="xs">
          {profiles.map(({ id, name }) => (
            <Chip key={id} name="technology" value={id}>
              {name}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
      <CoreChoice />
      {typeof model === "string" ? (
        <Alert color="gray">{model} Its runs have the energy of their memory, and no total.</Alert>
      ) : (
        <Model model={model} profile={profile} />
      )}
    </Stack>
  );
}

function Model({ model, profile }: { model: EnergyModel; profile: Technology }) {
  const catalog = useCatalog();
  const { provenance: origin, process } = model;
  const { mean_error_percent: mean, worst_error_percent: worst } = process ?? model;
  const absolute = firstProcess(catalog);
  const heldOut = model.points.filter((point) => point.held_out);
  const fromFlash = heldOut.filter((point) => point.from_flash).map((p) => Math.abs(errorOf(p)));
  const defaultCore = coreName(catalog, DEFAULT_CORE);
  return (
    <Stack>
      <Paper component="section" aria-label="Finding" className="card tinted">
        <Text size="lg" fw={550}>
          On {heldOut.length} programs left out of the fit, the model of{" "}
          {coreName(catalog, model.core)} is {number(mean, 1)}% from gate-level simulation{" "}
          {process && "with glitches "}on average, and {number(worst, 1)}% at worst.
        </Text>
        <Text mt={4}>
          {process
            ? "This is not silicon: the netlist is not placed or routed. No scale is assumed, so quote a total with its process and with what is left out."
            : `This is not silicon. The absolute scale is an assumption, so quote ratios rather than totals.${absolute ? ` ${absolute.name} assumes no scale.` : ""}`}
        </Text>
      </Paper>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Validation model={model} show="energy" title="Model against gate level" />
        <Validation model={model} show="error" title="Error of the model" />
        <Section title="How energy is priced">
          <Facts
            facts={{
              Core: `Each run counts events and bit toggles. Their weights come from ${model.points.length - heldOut.length} programs run on the mapped, clock-gated netlist, with each net's toggles priced from the Liberty tables.`,
              ...(process
                ? processFacts(model, process, profile)
                : {
                    Scale: `On ${defaultCore}, software SHA-256 takes ${number(model.reference_pj_per_cycle, 1)} pJ a cycle in ${origin.library}. The default profile assumes ${profile.core_pj_per_cycle} pJ for it, and scales every run on every core alike.`,
                    Memory: `Bits moved, at ${profile.read_fj_per_bit} fJ a bit read and ${profile.write_fj_per_bit} fJ a bit written. ${profile.source}`,
                  }),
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
        <Stack miw={0}>
          {process && <ProcessParts process={process} />}
          <Section title="What is left out">
            <List size="sm" spacing={6}>
              {profile.left_out.map((item) => (
                <List.Item key={item}>{capitalize(item)}</List.Item>
              ))}
            </List>
          </Section>
        </Stack>
      </SimpleGrid>
      <Section title="The held-out programs">
        <DataTable
          label="Validation"
          columns={[
            column<Point>("Program", (point) => point.name, "mono"),
            column<Point>("Cycles", (point) => number(point.cycles), "number"),
            column<Point>("Gate level (nJ)", (point) => number(onGates(point) / 1000, 1), "number"),
            column<Point>("Model (nJ)", (point) => number(byModel(point) / 1000, 1), "number"),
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
      method={
        model.process
          ? "With the library's wire loads and an estimated clock tree. Glitches are from a delay-aware simulation of a sample of the cycles."
          : "Zero-delay simulation, without glitches, wires or the clock tree."
      }
      revision={model.version}
    />
  );
}
