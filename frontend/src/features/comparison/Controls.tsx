import { Button, Group, Input, Menu, NativeSelect } from "@mantine/core";
import { Check, ChevronDown } from "lucide-react";
import { useId } from "react";

import { splitList } from "../../shared/browser/useUrlState";
import { toggled } from "../../shared/values/collections";
import { heading, METRIC_IDS, type MetricId, METRICS } from "../../shared/runs/metrics";
import { PricingControl } from "../../shared/energy/PricingControl";
import { hasSeeds } from "./model/analysis";
import { facetOptions, gain, passing } from "./model/entries";
import { FILTERS, type FilterId } from "./model/view";
import type { AnalysisProps } from "./useAnalysis";

const FILTER_NAMES: Record<FilterId, string> = {
  algorithms: "Algorithms",
  payloads: "Payloads",
  styles: "Styles",
  sets: "ISE sets",
  cores: "Cores",
  memories: "Memory systems",
  compilers: "Compilers",
};

const MAX_RUNS_OFFERED = 100;

/** A box that lacked the link's value would show another, and could not be set to that one. */
const including = (options: { value: string; label: string }[], value: string) =>
  options.some((option) => option.value === value)
    ? options
    : [...options, { value, label: `${value}: not in this comparison`, disabled: true }];

export function Controls({ analysis, setView }: AnalysisProps) {
  const { view, all, chart } = analysis;
  const styles = facetOptions(
    all.filter(({ run }) => !run.spec.binary),
    "styles",
  );
  // Runs that were picked one by one may have nothing in common but what their picker knows.
  const offersRuns =
    Boolean(view.baselineRun) || (!analysis.comparison.matrix && all.length <= MAX_RUNS_OFFERED);
  const runs = all.map(({ run, rowName, setName }) => ({
    value: run.id,
    label: `${rowName} · ${setName}`,
  }));

  const hasFilters = FILTERS.some((id) => facetOptions(all, id).length > 1);

  const obstacleTo = (id: MetricId) => {
    if (all.every((entry) => entry.values[id] === null)) return ": not measured";
    const needsRatio = chart === "heatmap" || view.relative;
    return needsRatio && all.every((entry) => entry.baseline === entry || !gain(entry, id))
      ? ": no ratio to this baseline"
      : "";
  };
  const metricSelect = (label: string, name: "metric" | "x" | "y") => (
    <NativeSelect
      size="xs"
      label={label}
      data={METRIC_IDS.map((id) => {
        const obstacle = obstacleTo(id);
        return { value: id, label: heading(METRICS[id]) + obstacle, disabled: !!obstacle };
      })}
      w={150}
      value={view[name]}
      onChange={(event) => setView({ [name]: event.currentTarget.value })}
    />
  );

  return (
    <Group gap="sm" align="flex-start">
      {["heatmap", "size", "waits"].includes(chart) && metricSelect("Metric", "metric")}
      {chart === "pareto" && metricSelect("Horizontal axis", "x")}
      {chart === "pareto" && metricSelect("Vertical axis", "y")}
      {chart !== "heatmap" && chart !== "area" && (
        <>
          <Toggle
            label="Values"
            options={["Absolute", "Relative"]}
            second={view.relative}
            onChange={(scale) => setView({ scale })}
          />
          <Toggle
            label="Scale"
            options={["Linear", "Log"]}
            second={view.log}
            onChange={(axis) => setView({ axis })}
          />
        </>
      )}
      {chart !== "area" && offersRuns && (
        <NativeSelect
          size="xs"
          label="One run as the baseline"
          maw={240}
          data={including(
            [{ value: "", label: "No: each has its own" }, ...runs],
            view.baselineRun,
          )}
          value={view.baselineRun}
          onChange={(event) => setView({ baselineRun: event.currentTarget.value })}
        />
      )}
      {chart !== "area" && !view.baselineRun && (
        <NativeSelect
          size="xs"
          label="Baseline"
          data={including(facetOptions(all, "sets"), view.baseline)}
          value={view.baseline}
          onChange={(event) => setView({ baseline: event.currentTarget.value })}
        />
      )}
      {chart !== "area" && !view.baselineRun && (styles.length > 1 || view.baselineStyle) && (
        <NativeSelect
          size="xs"
          label="Style of the baseline"
          data={including([{ value: "", label: "Each run's own" }, ...styles], view.baselineStyle)}
          value={view.baselineStyle}
          onChange={(event) => setView({ baselineStyle: event.currentTarget.value })}
        />
      )}
      {hasSeeds(analysis.comparison) && (
        <Toggle
          label="Seeds"
          options={["Median", "Each"]}
          second={view.eachSeed}
          onChange={(seeds) => setView({ seeds })}
        />
      )}
      <PricingControl pricing={view.pricing} fromFlash={analysis.fromFlash} onChange={setView} />
      <Input.Wrapper
        size="xs"
        label={hasFilters && "Filters"}
        labelElement="div"
        ml={{ md: "auto" }}
      >
        <Group gap={6}>
          {FILTERS.map((id) => (
            <Filter
              key={id}
              label={FILTER_NAMES[id]}
              options={facetOptions(all, id)}
              asked={view.filters[id]}
              onChange={(change) => setView((now) => ({ [id]: change(splitList(now[id])).join() }))}
            />
          ))}
        </Group>
      </Input.Wrapper>
    </Group>
  );
}

interface ToggleProps {
  label: string;
  options: [string, string];
  second: boolean;
  onChange: (value: string) => void;
}

/** Plain radio buttons. Mantine's own control measures the page, which delays its first paint. */
function Toggle({ label, options, second, onChange }: ToggleProps) {
  const name = useId();
  return (
    <Input.Wrapper size="xs" label={label} labelElement="div">
      <div className="toggle" role="radiogroup" aria-label={label}>
        {options.map((option, index) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={index === Number(second)}
              onChange={() => onChange(option.toLowerCase())}
            />
            <span>{option}</span>
          </label>
        ))}
      </div>
    </Input.Wrapper>
  );
}

interface FilterProps {
  label: string;
  options: { value: string; label: string }[];
  asked: string[];
  onChange: (change: (now: string[]) => string[]) => void;
}

function Filter({ label, options, asked, onChange }: FilterProps) {
  if (options.length < 2 && !asked.length) return null;
  const chosen = passing(options, asked);
  const tick = (ticked: boolean) => <Check size={15} opacity={Number(ticked)} />;
  return (
    <Menu closeOnItemClick={false} position="bottom-end" shadow="md">
      <Menu.Target>
        <Button
          size="xs"
          variant={asked.length ? "filled" : "default"}
          rightSection={<ChevronDown size={14} />}
        >
          {label}
          {asked.length > 0 && `: ${chosen.length} of ${options.length}`}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={360} style={{ overflowY: "auto" }}>
        <Menu.Item leftSection={tick(!asked.length)} onClick={() => onChange(() => [])}>
          All
        </Menu.Item>
        <Menu.Divider />
        {options.map(({ value, label }) => (
          <Menu.Item
            key={value}
            aria-current={chosen.includes(value)}
            leftSection={tick(chosen.includes(value))}
            onClick={() => onChange((now) => toggled(passing(options, now), value))}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
