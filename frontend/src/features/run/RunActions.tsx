import { Button, Menu } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ChevronDown, Columns2, Download, Package } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useNavigate } from "react-router";

import { artifactUrl, binaryUrl } from "../../api/client";
import { submitRun, useCatalog } from "../../api/queries";
import type { Run } from "../../api/types";
import type { Prices } from "../../shared/energy/prices";
import { curlCommand, runCommand } from "../../shared/runs/commands";
import { withPrices } from "../../shared/runs/links";
import { CopyItems, CopyLinkButton, useCopy } from "../../shared/ui/Copy";
import { Failure } from "../../shared/ui/States";
import { CancelOrRetry } from "./CancelOrRetry";
import { throughTinyCrypt } from "./tinycrypt";

const CompareDialog = lazy(() => import("./binary/CompareDialog"));

/** These are of no use outside the bundle. */
const BUNDLE_ONLY = ["Makefile", "job.bin", "units.json", "source-lines.json"];

interface Props {
  run: Run;
  /** The technology figures that the page's link asks for, if any. */
  prices: Prices;
}

export function RunActions({ run, prices }: Props) {
  const navigate = useNavigate();
  const copier = useCopy();
  const go = (path: string) => navigate(withPrices(path, location.search));
  const besideSoftware = useMutation({
    mutationFn: async () =>
      run.baseline_id ?? (await submitRun({ ...run.spec, extensions: [], waveform: null })).id,
    onSuccess: (baseline) => go(`/runs/${baseline}/vs/${run.id}`),
  });
  const layer = throughTinyCrypt(useCatalog(), run.spec);
  const openLayer = useMutation({
    mutationFn: submitRun,
    onSuccess: ({ id }) => go(`/runs/${id}`),
  });

  const { binary } = run.spec;
  const [comparing, setComparing] = useState(false);
  const files = run.artifacts
    .filter((name) => !BUNDLE_ONLY.includes(name))
    .filter((name) => !(binary && name === "sources.json"))
    .map((name): [string, string] => [name, artifactUrl(run.id, name)]);
  if (binary) files.unshift([`${binary.slice(0, 8)}.elf`, binaryUrl(binary)]);
  return (
    <>
      <Failure error={besideSoftware.error ?? openLayer.error} />
      {!run.result && (
        <CancelOrRetry run={run} onRetried={(id) => navigate(`/runs/${id}${location.search}`)} />
      )}
      {run.result && binary && (
        <Button
          variant="default"
          leftSection={<Columns2 size={15} />}
          onClick={() => setComparing(true)}
        >
          Compare
        </Button>
      )}
      <Suspense>
        {comparing && <CompareDialog run={run} onClose={() => setComparing(false)} />}
      </Suspense>
      {run.result && !binary && run.spec.extensions.length > 0 && (
        <Button
          variant="default"
          leftSection={<Columns2 size={15} />}
          loading={besideSoftware.isPending}
          onClick={() => besideSoftware.mutate()}
        >
          Beside software
        </Button>
      )}
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown size={15} />}>
            Download
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {run.result && run.artifacts.includes("Makefile") && (
            <>
              <Menu.Item
                component="a"
                href={`/api/v1/runs/${run.id}/bundle`}
                download
                leftSection={<Package size={15} />}
              >
                Bundle: sources, RTL and Makefile
              </Menu.Item>
              {layer && (
                <Menu.Item
                  leftSection={<Package size={15} />}
                  onClick={() => openLayer.mutate(layer.request)}
                >
                  Open the run that has TinyCrypt's API
                  {layer.changes.length > 0 && `, with ${layer.changes.join(" and ")}`}
                </Menu.Item>
              )}
              <Menu.Divider />
            </>
          )}
          {[
            ["run.json", `/api/v1/runs/${run.id}?${new URLSearchParams(prices)}`] as const,
            ...files,
          ].map(([name, url]) => (
            <Menu.Item
              key={name}
              component="a"
              href={url}
              download={name}
              leftSection={<Download size={15} />}
            >
              {name}
            </Menu.Item>
          ))}
          <Menu.Label>Run it again</Menu.Label>
          <CopyItems
            copier={copier}
            texts={{
              "Copy as curl": () => curlCommand(location.origin, "runs", run.spec, prices),
              "Copy as a command line": () => runCommand(run.spec, prices),
            }}
          />
        </Menu.Dropdown>
      </Menu>
      {copier.fallback}
      <CopyLinkButton />
    </>
  );
}
