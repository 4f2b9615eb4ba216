import { Alert, Box, Button, Stack, Text, TextInput } from "@mantine/core";
import { CircleAlert, Info, Play } from "lucide-react";

import { ApiError } from "../../api/client";
import { submitMatrix, useCatalog } from "../../api/queries";
import type { Catalog, Plan } from "../../api/types";
import { useNewComparison } from "../../shared/energy/offered";
import { SkippedCells } from "../../shared/runs/SkippedCells";
import { Section } from "../../shared/ui/Layout";
import { count, number } from "../../shared/values/format";
import { chosenOperations } from "./chosen";
import { type Form, type FormProps, needsPayload, toMatrix } from "./form";
import { inputFields } from "./inputs/fields";

const LONGEST_TITLE = 200;

export interface PlanProps extends FormProps {
  /** The server's answer to the form, or its refusal. */
  plan: Plan | undefined;
  error: Error | null;
}

export function whatIsMissing(catalog: Catalog, form: Form) {
  if (!form.algorithms.length) return "Pick at least one algorithm.";
  if (!form.payloads.length && needsPayload(form, chosenOperations(catalog, form)))
    return "Pick at least one payload.";
  if (!form.cores.length) return "Pick at least one host core.";
  if (!form.memories.length) return "Pick at least one memory system.";
  if (!form.compilers.length) return "Pick at least one compiler.";
  if (!form.styles.length) return "Pick at least one style, under Advanced.";
  return undefined;
}

function split({ specs }: Plan) {
  const baselines = specs.filter((spec) => !spec.extensions.length).length;
  if (baselines === specs.length)
    return "Software alone. Pick an ISE set that helps, to see what it buys.";
  return `${number(specs.length - baselines)} with extensions, and ${count(baselines, "software baseline")}.`;
}

export function PlanSummary(props: PlanProps & { unfinished: string[] }) {
  const { form, change, plan, error, unfinished } = props;
  const catalog = useCatalog();
  const operations = chosenOperations(catalog, form);
  const matrix = toMatrix(form, operations);
  const open = useNewComparison(submitMatrix);
  const missing = whatIsMissing(catalog, form);
  const shown = missing || error ? undefined : plan;
  // The refusal of a submission says nothing of a form that has been changed since.
  const refusal = JSON.stringify(open.variables) === JSON.stringify(matrix) ? open.error : null;
  const failure = missing ? null : (error ?? refusal);
  const field = inputFields(operations, form, catalog.limits).find(
    ({ name }) => failure instanceof ApiError && failure.field === `inputs.${name}`,
  );
  const excess = [...form.title].length - LONGEST_TITLE;
  return (
    <Box pos="sticky" top={16}>
      <Section title="Your comparison">
        <Stack gap="sm">
          <div role="status">
            <Text fz={28} fw={650} lh={1.2}>
              {shown ? count(shown.specs.length, "run") : "No runs yet"}
            </Text>
            <Text size="sm" c="dimmed">
              {missing ?? (shown && split(shown))}
            </Text>
            {unfinished.map((sentence) => (
              <Text key={sentence} size="sm" fw={550}>
                {sentence}
              </Text>
            ))}
          </div>
          {shown?.notices?.map((notice) => (
            <Alert key={notice} role="note" color="yellow" p="xs" icon={<Info size={18} />}>
              {notice}
            </Alert>
          ))}
          <SkippedCells cells={shown?.skipped ?? []} open />
          {failure && (
            <Alert color="red" icon={<CircleAlert size={18} />}>
              {field && `${field.label}: `}
              {failure.message}
            </Alert>
          )}
          <TextInput
            label="Title"
            placeholder={shown?.title ?? "Optional"}
            error={excess > 0 && `It is ${count(excess, "character")} too long.`}
            value={form.title}
            onChange={(event) => change({ title: event.currentTarget.value })}
          />
          <Button
            size="md"
            leftSection={<Play size={16} />}
            disabled={Boolean(missing) || unfinished.length > 0 || excess > 0}
            loading={open.isPending}
            onClick={() => open.mutate(matrix)}
          >
            Run the comparison
          </Button>
        </Stack>
      </Section>
    </Box>
  );
}
