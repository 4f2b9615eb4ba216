import { SimpleGrid, Stack, Text } from "@mantine/core";
import { Fragment } from "react";

import type { Result, Run } from "../../../api/types";
import { Section } from "../../../shared/ui/Layout";
import { Facts } from "../../../shared/ui/Facts";
import { acceptance, rejection } from "../cautions";
import { Bytes } from "./Bytes";
import { Inputs } from "./Inputs";

const code = (text: string) => <span className="mono">{text}</span>;

/** A line must not break at a flag's hyphen. */
const flags = (words: string[]) =>
  words.map((word) => (
    <Fragment key={word}>
      <span className="mono" style={{ whiteSpace: "nowrap" }}>
        {word}
      </span>{" "}
    </Fragment>
  ));

export function ProvenanceTab({ run, result }: { run: Run; result: Result }) {
  const { spec } = run;
  const { provenance: origin } = result;
  const pairs = (table: object) =>
    code(
      Object.entries(table)
        .map(([name, value]) => `${name}=${value}`)
        .join(" "),
    );
  const accepted = acceptance(result);
  return (
    <SimpleGrid cols={{ base: 1, md: spec.binary ? 1 : 2 }}>
      {!spec.binary && (
        <Stack miw={0}>
          <Section title="Outputs" subtitle={`Verified against ${origin.verified_against}.`}>
            {accepted !== null && (
              <Text size="sm" mb="xs">
                {accepted ? "The firmware accepted the inputs, as it should." : rejection(result)}
              </Text>
            )}
            <Bytes spec={spec} buffers={result.outputs} />
          </Section>
          <Inputs run={run} />
        </Stack>
      )}
      <Section title="Provenance">
        <Facts
          facts={{
            ...(spec.binary
              ? { Function: code(result.profile[0]!.function), "Verified against": "nothing" }
              : { "Code variant": result.variant, Sizes: pairs(result.sizes) }),
            Core: `${origin.core_package} ${origin.core_package_version}`,
            "Core parameters": pairs(origin.core_parameters),
            ...(result.memory_system && { "Memory system": pairs(result.memory_system) }),
            Simulator: origin.simulator,
            "Simulator flags": flags(origin.simulator_flags),
            ...(!spec.binary && {
              Compiler: origin.compiler,
              "Compiler flags": flags(origin.compiler_flags),
            }),
            "Energy model": origin.energy_model,
            "Technology, as stored": result.energy.technology,
            "Core energy, as stored": result.energy.core_method,
            "ISEbench version": origin.isebench_version,
            "Source digest": code(origin.source_digest),
            ...Object.fromEntries(
              Object.entries(origin.plugins).map(([name, digest]) => [
                `Plug-in ${name}`,
                code(digest),
              ]),
            ),
            "Firmware digest": code(origin.firmware_digest),
          }}
        />
      </Section>
    </SimpleGrid>
  );
}
