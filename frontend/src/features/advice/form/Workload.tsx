import { Button, FileButton, Group, Stack, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ClipboardPaste, Download, Plus, Upload } from "lucide-react";
import { useRef, useState } from "react";

import { api, unwrap } from "../../../api/client";
import type { AdviceRequest, Item } from "../../../shared/advice/types";
import { fileName, saveText } from "../../../shared/browser/save";
import { Note, Section } from "../../../shared/ui/Layout";
import { Failure } from "../../../shared/ui/States";
import { number } from "../../../shared/values/format";
import { MAX_FILE_BYTES, MAX_ITEMS, platformsOf, tidy, USUAL_PLATFORM } from "../request";
import type { FormProps } from "./draft";
import { ItemRows } from "./ItemRows";

const HEADINGS = ["Algorithm", "Operation", "Payload", "Style", "Count", "What it is for"];
const EXAMPLE = "algorithm,operation,payload,count\naes-128-ccm,encrypt,zigbee,5000";

/** The server gets a file's own bytes, and so reads its encoding as the command line does. */
async function read(source: File | string) {
  if (typeof source === "string") return parse({ text: source });
  if (source.size > MAX_FILE_BYTES)
    throw new Error(`${source.name} is over the limit of ${number(MAX_FILE_BYTES)} bytes.`);
  const bytes = new Uint8Array(await source.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return parse({ name: source.name, base64 });
}

const parse = (body: { name?: string; base64?: string; text?: string }) =>
  unwrap(api.POST("/api/v1/advice/workload", { body }));

export function Workload(props: FormProps & { onLoad: (request: AdviceRequest) => void }) {
  const { request, change, errorAt, onLoad } = props;
  const { workload } = request;
  const [pasted, setPasted] = useState<string>();
  // A row keeps its half-typed number and its focus when one above it is removed.
  const [removed, setRemoved] = useState<number[]>([]);
  const keyOf = (index: number) => removed.reduceRight((i, gone) => i + Number(i >= gone), index);
  const forgetFile = useRef<() => void>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const load = useMutation({
    mutationFn: read,
    onSuccess: (given) => {
      onLoad(given);
      setPasted(undefined);
    },
    onSettled: () => forgetFile.current?.(),
  });
  const cores = platformsOf(request).map(({ core }) => core ?? USUAL_PLATFORM.core);
  const replace = (index: number, item?: Item) => {
    change({ workload: workload.toSpliced(index, 1, ...(item ? [item] : [])) });
    if (item) return;
    setRemoved([...removed, index]);
    addButton.current?.focus({ preventScroll: true });
  };
  const small = { variant: "default", size: "xs" };
  const save = () =>
    saveText(JSON.stringify(tidy(request), null, 2), fileName(request.title || "workload", "json"));

  return (
    <Section
      title="Workload"
      subtitle="What the chip does, and how often. Any period will do, if all counts share it."
      actions={
        <>
          <FileButton
            accept=".toml,.json,.csv,.tsv,.txt"
            resetRef={forgetFile}
            inputProps={{ "aria-label": "Workload file" }}
            onChange={(file) => file && load.mutate(file)}
          >
            {(opens) => (
              <Button {...small} {...opens} leftSection={<Upload size={14} />}>
                Load TOML, JSON or CSV
              </Button>
            )}
          </FileButton>
          <Button
            {...small}
            leftSection={<ClipboardPaste size={14} />}
            aria-expanded={pasted !== undefined}
            onClick={() => setPasted(pasted === undefined ? "" : undefined)}
          >
            Paste rows
          </Button>
          {workload.length > 0 && (
            <Button {...small} leftSection={<Download size={14} />} onClick={save}>
              Save as JSON
            </Button>
          )}
        </>
      }
    >
      <Stack gap="sm">
        {pasted !== undefined && (
          <Group align="flex-end" gap="xs">
            <Textarea
              label="Rows from a spreadsheet, with their heading"
              placeholder={EXAMPLE}
              flex="1 1 260px"
              rows={4}
              autoFocus
              value={pasted}
              onChange={(event) => setPasted(event.currentTarget.value)}
            />
            <Button size="xs" loading={load.isPending} onClick={() => load.mutate(pasted)}>
              Use these rows
            </Button>
          </Group>
        )}
        <Failure error={load.error} />
        {workload.length ? (
          <table className="workload" aria-label="Workload">
            <thead>
              <tr>
                {HEADINGS.map((heading) => (
                  <th key={heading} scope="col">
                    {heading}
                  </th>
                ))}
                <td />
              </tr>
            </thead>
            {workload.map((item, index) => (
              <ItemRows
                key={keyOf(index)}
                {...{ item, index, cores }}
                errorAt={(field) => errorAt(`workload.${index}.${field}`)}
                onChange={(next) => replace(index, next)}
              />
            ))}
          </table>
        ) : (
          <Text size="sm" c="dimmed">
            Nothing yet. Add an item, load a file, or start from a scenario above.
          </Text>
        )}
        <Group gap="xs">
          <Button
            {...small}
            ref={addButton}
            leftSection={<Plus size={14} />}
            disabled={workload.length >= MAX_ITEMS}
            onClick={() => change({ workload: [...workload, { algorithm: "", count: 1 }] })}
          >
            Add an item
          </Button>
          {workload.length >= MAX_ITEMS && <Text size="xs">The limit is {MAX_ITEMS} items.</Text>}
        </Group>
      </Stack>
      {workload.length > 0 && (
        <Note>
          A payload is a name, or bytes of message: 100, or 100+8 with associated data, or
          100+8/tag=4. With a count of 0, an item takes memory and no time.
        </Note>
      )}
    </Section>
  );
}
