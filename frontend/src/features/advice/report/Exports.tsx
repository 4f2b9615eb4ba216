import { Button, Menu, Tabs } from "@mantine/core";
import { Check, ChevronDown, Copy, Download, Printer } from "lucide-react";
import { useState } from "react";

import type { Advice } from "../../../shared/advice/types";
import { curlCommand, shellWord } from "../../../shared/runs/commands";
import { useCopy } from "../../../shared/ui/Copy";
import { Section } from "../../../shared/ui/Layout";
import { tidy } from "../request";

const FORMATS = { html: "HTML, in one file", markdown: "Markdown", latex: "LaTeX", json: "JSON" };

export function ExportMenu({ advice }: { advice: Advice }) {
  const report = `/api/v1/advice/${advice.id}/report`;
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" rightSection={<ChevronDown size={15} />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>The whole report</Menu.Label>
        {Object.entries(FORMATS).map(([format, label]) => (
          <Menu.Item
            key={format}
            component="a"
            href={`${report}?format=${format}`}
            download
            leftSection={<Download size={15} />}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Item
          component="a"
          href={`${report}?download=false`}
          target="_blank"
          leftSection={<Printer size={15} />}
        >
          Open it for printing
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

/** JSON's strings and numbers are Python's too. */
function inPython(value: unknown): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(inPython).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, v]) => `${inPython(name)}: ${inPython(v)}`);
  return `{${fields.join(", ")}}`;
}

export function Commands({ advice }: { advice: Advice }) {
  const { copy, copied, fallback } = useCopy();
  const [request, { origin }] = [tidy(advice.request), location];
  const server = request.sources ? ` --server ${shellWord(origin)}` : "";
  const texts = {
    Shell: `printf %s ${shellWord(JSON.stringify(request))} | ./isebench advise -${server}`,
    curl: curlCommand(origin, "advice", request),
    Python: [
      "from isebench import Client",
      `advice = Client(${inPython(origin)}).advise(${inPython(request)})`,
      "print(advice.sentence)",
    ].join("\n"),
  };
  const [tab, setTab] = useState<keyof typeof texts>("Shell");
  return (
    <Section
      title="The same question, from a program"
      actions={
        <Button
          variant="default"
          size="xs"
          leftSection={copied === tab ? <Check size={14} /> : <Copy size={14} />}
          onClick={() => void copy(tab, texts[tab])}
        >
          <span aria-live="polite">{copied === tab ? "Copied" : "Copy the command"}</span>
        </Button>
      }
    >
      <Tabs value={tab} onChange={(name) => setTab(name as typeof tab)}>
        <Tabs.List aria-label="Ways to ask">
          {Object.keys(texts).map((name) => (
            <Tabs.Tab key={name} value={name}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {Object.entries(texts).map(([name, text]) => (
          <Tabs.Panel key={name} value={name} pt="xs">
            <pre className="command mono" tabIndex={0}>
              {text}
            </pre>
          </Tabs.Panel>
        ))}
      </Tabs>
      {fallback}
    </Section>
  );
}
