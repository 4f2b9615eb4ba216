import { Alert, Button, Group, Text } from "@mantine/core";
import { Library } from "lucide-react";

import { useCatalog } from "../../api/queries";
import { column, DataTable } from "../../shared/ui/DataTable";
import { Note, Section } from "../../shared/ui/Layout";
import { groupBy, least } from "../../shared/values/collections";
import { count, listed, number, times } from "../../shared/values/format";
import { cyclesOf } from "./findings/wording";
import type { Point } from "./model/entries";
import { SPLIT_NOTE } from "./model/gains";
import type { AnalysisProps } from "./useAnalysis";

const MAX_ROWS = 12;

/** Where the baseline is other code: what better software gives, and what the extension gives. */
export function GainSplit({ analysis, setView }: AnalysisProps) {
  const { points, baseline } = analysis;
  const split = points.filter((point) => point.split);
  if (!split.length) return <LibraryOffer {...{ analysis, setView }} />;
  const quickest = groupBy(split, ({ row }) => row).map((row) => least(row, cyclesOf)!);
  const rows = quickest.slice(0, MAX_ROWS);
  const figure = (heading: string, text: (point: Point) => string) =>
    column<Point>(heading, text, "number");
  return (
    <Section
      title="Software or extension?"
      subtitle={`The quickest ISE set of each case, over ${baseline}.`}
    >
      <DataTable
        label="Split of the gain"
        rows={rows}
        columns={[
          column<Point>("Case", ({ rowName }) => rowName),
          column<Point>("ISE set", ({ setName }) => setName),
          figure("Cycles of the baseline", (point) => number(point.baseline!.values.cycles)),
          figure("From software", (point) => times(point.split!.software)),
          figure("Without the extension", (point) => number(point.split!.through.values.cycles)),
          figure("From extension", (point) => times(point.split!.extension)),
          figure("With the extension", (point) => number(cyclesOf(point))),
          column<Point>("The three counts", (point) => <Steps point={point} />),
        ]}
      />
      <Note>
        {SPLIT_NOTE} A factor below 1 is a loss.{" "}
        {quickest.length > rows.length &&
          `The table of results has the other ${count(quickest.length - rows.length, "case")}.`}
      </Note>
    </Section>
  );
}

function Steps({ point }: { point: Point }) {
  const steps = [point.baseline!, point.split!.through, point];
  const most = Math.max(...steps.map(({ values }) => values.cycles!));
  return (
    <div className="steps" aria-hidden>
      {steps.map(({ values, color }, index) => (
        <span
          key={index}
          style={{
            width: `${(100 * values.cycles!) / most}%`,
            background: color,
            opacity: index ? 1 : 0.5,
          }}
        />
      ))}
    </div>
  );
}

/** A library is a baseline only if the reader says so. */
function LibraryOffer({ analysis: { points, view }, setView }: AnalysisProps) {
  const { algorithms } = useCatalog();
  const isLibrary = ({ run: { spec } }: Point) =>
    algorithms
      .find(({ id }) => id === spec.algorithm)
      ?.implementations.some(({ id, library }) => library && id === spec.implementation);
  const styles = [...new Set(points.filter(isLibrary).map(({ run }) => run.spec.implementation))];
  const hasOthers = points.some(({ run }) => run.spec.implementation !== styles[0]);
  if (view.baselineStyle || view.baselineRun || !styles.length || !hasOthers) return null;
  return (
    <Alert color="gray" icon={<Library size={18} />}>
      <Group justify="space-between">
        <Text size="sm" flex="1 1 300px">
          Each speed-up is now over the same style in software. Take {listed(styles)} as the
          baseline, to see what better software gives and what the extension gives.
        </Text>
        {styles.map((style) => (
          <Button
            key={style}
            variant="default"
            size="xs"
            onClick={() => setView({ baselineStyle: style })}
          >
            Compare with {style}
          </Button>
        ))}
      </Group>
    </Alert>
  );
}
