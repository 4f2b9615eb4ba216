import { Button, Menu } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Download } from "lucide-react";
import { useState } from "react";

import { api, unwrap } from "../../../api/client";
import type { Comparison } from "../../../api/types";
import { fileName, saveText } from "../../../shared/browser/save";
import { SOFTWARE } from "../../../shared/catalog/names";
import { compareCommand, curlCommand, runCommand } from "../../../shared/runs/commands";
import { CopyItems, useCopy } from "../../../shared/ui/Copy";
import type { Analysis } from "../model/analysis";
import { toLatex } from "./latex";
import { toMarkdown } from "./markdown";
import { type Sheet, toSheet } from "./sheet";

/** The page has only digests of long inputs. Without a matrix, a command needs each run's bytes. */
function useWholeSpecs({ id, matrix, runs }: Comparison, wanted: boolean) {
  const lacking = !matrix && runs.some(({ spec }) => Object.keys(spec.inputs).length > 0);
  const params = { path: { id }, query: { brief: true } };
  const { data, error } = useQuery({
    queryKey: ["specs", id],
    queryFn: async () =>
      (await unwrap(api.GET("/api/v1/comparisons/{id}", { params }))) as Comparison,
    enabled: lacking && wanted,
    staleTime: Infinity,
  });
  return { runs: lacking ? data?.runs : runs, error };
}

export function ExportMenu({ analysis }: { analysis: Analysis }) {
  const copier = useCopy();
  const { id, title, matrix } = analysis.comparison;
  const [opened, setOpened] = useState(false);
  const { runs, error } = useWholeSpecs(analysis.comparison, opened);
  const { prices, baseline, baselineStyle, baselineRun } = analysis.view;
  const against = baselineRun
    ? { baseline_run: baselineRun }
    : {
        ...(baseline !== SOFTWARE && { baseline }),
        ...(baselineStyle && { baseline_style: baselineStyle }),
      };
  const icon = <Download size={15} />;
  const stored = (label: string, query: { format: string }) => (
    <Menu.Item
      component="a"
      href={`/api/v1/comparisons/${id}?${new URLSearchParams({ ...query, ...prices })}`}
      download={fileName(title, query.format)}
      leftSection={icon}
    >
      {label}
    </Menu.Item>
  );
  const table = (label: string, extension: string, render: (sheet: Sheet) => string) => (
    <Menu.Item
      leftSection={icon}
      onClick={() => saveText(render(toSheet(analysis, location.href)), fileName(title, extension))}
    >
      {label}
    </Menu.Item>
  );
  const commands = {
    "Copy as curl": () =>
      matrix
        ? curlCommand(location.origin, "comparisons", matrix, prices)
        : runs!.map(({ spec }) => curlCommand(location.origin, "runs", spec, prices)).join("\n"),
    "Copy as a command line": () =>
      matrix
        ? compareCommand(matrix, { ...against, ...prices })
        : runs!.map(({ spec }) => runCommand(spec, prices)).join("\n"),
  };
  return (
    <>
      <Menu opened={opened} onChange={setOpened} position="bottom-end" shadow="md">
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown size={15} />}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>Every run</Menu.Label>
          {stored("CSV", { format: "csv", ...against })}
          {stored("JSON", { format: "json", ...against })}
          <Menu.Label>The table, as shown</Menu.Label>
          {table("Markdown", "md", toMarkdown)}
          {table("LaTeX", "tex", toLatex)}
          <Menu.Label>Run it again</Menu.Label>
          {runs ? (
            <CopyItems copier={copier} texts={commands} />
          ) : (
            <Menu.Item disabled>{error?.message ?? "Fetching the runs' inputs"}</Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {copier.fallback}
    </>
  );
}
