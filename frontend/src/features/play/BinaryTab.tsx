import {
  Alert,
  Anchor,
  Autocomplete,
  Button,
  FileInput,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  Switch,
} from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { TriangleAlert, Upload } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, artifactUrl, byId, unwrap } from "../../api/client";
import { useCatalog } from "../../api/queries";
import { splitList, useUrlState } from "../../shared/browser/useUrlState";
import { DEFAULT_CORE } from "../../shared/catalog/names";
import { IDEAL } from "../../shared/platform/memory";
import { Choices } from "../../shared/ui/Choices";
import { Section } from "../../shared/ui/Layout";
import { Failure } from "../../shared/ui/States";
import { number } from "../../shared/values/format";
import { asBytes, playgroundQuery } from "./queries";

/** In the link, so that Back from the run's page finds the form as it was left. */
const FORM = { binary: "", entry: "", host: "", ise: "", flash: IDEAL, constant: "", failed: "" };

/** The catalog's name for the plug-in of a user's sources. */
const USERS_PLUGIN = "user_sources";

interface Props {
  isRefused: boolean;
  /** The stored sources in the editor, whose unit the binary may use. */
  sources?: string;
}

export default function BinaryTab({ isRefused, sources }: Props) {
  const catalog = useCatalog();
  const navigate = useNavigate();
  const [form, change] = useUrlState(FORM);
  const [file, setFile] = useState<File | null>(null);
  const limit = useQuery(playgroundQuery).data?.max_upload_bytes ?? Infinity;
  const stored = useQuery({
    queryKey: ["binary", form.binary],
    queryFn: () => unwrap(api.GET("/api/v1/binaries/{id}", byId(form.binary))),
    enabled: !!form.binary,
    staleTime: Infinity,
  });
  // A run that failed for a wrong name lists the right ones.
  const { data: functions } = useQuery({
    queryKey: ["artifact", form.failed, "functions.json"],
    queryFn: async () => {
      const params = { path: { id: form.failed, name: "functions.json" } };
      const { data } = await api.GET("/api/v1/runs/{id}/artifacts/{name}", { params });
      return [...new Set(data as string[] | undefined)];
    },
    enabled: !!form.failed,
    staleTime: Infinity,
  });

  const cores = catalog.cores.filter(({ xlen }) => xlen === (stored.data?.xlen ?? xlen));
  const core = (cores.find(({ id }) => id === (form.host || DEFAULT_CORE)) ?? cores[0])!;
  const offered = catalog.extensions.filter(({ cores }) => cores.includes(core.id));
  const chosen = offered.filter(({ id }) => splitList(form.ise).includes(id));

  const upload = useMutation({
    mutationFn: async (picked: File) => {
      if (picked.size > limit) {
        const size = `The file has ${number(picked.size)} bytes, and the limit is ${number(limit)}.`;
        throw new Error(`${size} Strip its debugging information with strip --strip-debug.`);
      }
      return unwrap(api.POST("/api/v1/binaries", asBytes(picked, "application/octet-stream")));
    },
    onSuccess: ({ id }) => change({ binary: id }),
  });
  const measure = useMutation({
    mutationFn: async () => {
      const body = {
        binary: form.binary,
        function: form.entry.trim() || "main",
        core: core.id,
        extensions: chosen.map(({ id }) => id),
        memory_system: form.flash,
        data_independent_timing: core.timing_modes && !!form.constant,
        ...(chosen.some(({ plugin }) => plugin === USERS_PLUGIN) && { sources }),
      };
      const run = await unwrap(api.POST("/api/v1/runs", { body, params: { query: { wait: 5 } } }));
      change({ failed: run.status === "failed" ? run.id : "" });
      if (run.status === "failed") throw new Error(run.error ?? "The run failed.");
      await navigate(`/runs/${run.id}`);
    },
  });
  const pick = (picked: File | null) => {
    setFile(picked);
    change({ binary: "", failed: "" });
    measure.reset();
    if (picked) upload.mutate(picked);
  };
  const options = (entries: { id: string; name: string }[]) =>
    entries.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Section
      title="Measure a function of your own program"
      subtitle="A bare-metal RISC-V ELF file with its symbols, from any compiler. The first call of the function is measured."
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          measure.mutate();
        }}
      >
        <Stack maw={860}>
          <Alert color="yellow" icon={<TriangleAlert size={18} />} role="note">
            <b>Its runs are unverified.</b> No oracle knows what your program should compute, so
            nothing checks its outputs. Whoever has a run's link can download the file.
          </Alert>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <FileInput
              label="ELF file"
              leftSection={<Upload size={15} />}
              placeholder={form.binary ? `Binary ${form.binary.slice(0, 8)}` : "Choose a file"}
              description={
                stored.data &&
                `Stored: ${number(stored.data.bytes)} bytes, ${stored.data.xlen}-bit.`
              }
              inputWrapperOrder={["label", "input", "description", "error"]}
              disabled={isRefused || upload.isPending}
              error={(upload.error ?? stored.error)?.message}
              value={file}
              onChange={pick}
            />
            <Autocomplete
              label="Function"
              placeholder="main"
              autoCapitalize="none"
              spellCheck={false}
              data={functions}
              limit={30}
              value={form.entry}
              onChange={(entry) => change({ entry })}
            />
            <NativeSelect
              label="Core"
              data={options(cores)}
              value={core.id}
              onChange={(event) => change({ host: event.currentTarget.value })}
            />
            <NativeSelect
              label="Memory system"
              data={options(catalog.memory_systems)}
              value={form.flash}
              onChange={(event) => change({ flash: event.currentTarget.value })}
            />
          </SimpleGrid>
          <Choices
            label="Extensions that it uses"
            options={offered.map(({ id, name, summary, plugin }) => ({
              value: id,
              label: plugin === USERS_PLUGIN ? `${name} (yours)` : name,
              hint: summary,
            }))}
            chosen={chosen.map(({ id }) => id)}
            onChange={(ids) => change({ ise: String(ids) })}
          />
          {core.timing_modes && (
            <Switch
              label="Data-independent timing"
              description="The built-in algorithms are measured with it on. Turn it on to compare with them."
              checked={!!form.constant}
              onChange={(event) => change({ constant: event.currentTarget.checked ? "1" : "" })}
            />
          )}
          <Failure error={measure.error} />
          <Group>
            <Button
              type="submit"
              disabled={isRefused || !stored.data}
              loading={measure.isPending || upload.isPending}
            >
              Measure it
            </Button>
            {form.failed && (
              <Anchor href={artifactUrl(form.failed, "log.txt")} size="sm">
                The log of the run that failed
              </Anchor>
            )}
          </Group>
        </Stack>
      </form>
    </Section>
  );
}
