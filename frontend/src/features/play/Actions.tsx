import { Button, Menu } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Check, ChevronDown, Link2 } from "lucide-react";
import { useNavigate } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { submitMatrix, useCatalog } from "../../api/queries";
import type { Matrix } from "../../api/types";
import { saveBlob } from "../../shared/browser/save";
import { payloadText, setKey, setMembers } from "../../shared/catalog/names";
import { inFirstProcess } from "../../shared/energy/offered";
import { useCopy } from "../../shared/ui/Copy";
import { distinct } from "../../shared/values/collections";
import { fromMatrix, toUrl } from "../builder/form";
import { zipOfFiles } from "./files";
import type { Trial } from "./queries";
import { choiceOf, type Play } from "./usePlay";

/** The trial's runs, and the other combinations of their sets and styles. */
function matrixOf({ sources, rows }: Trial): Matrix {
  const specs = rows.map(({ spec }) => spec);
  const [first] = specs;
  if (!first) return { sources, algorithms: [] };
  const sets = specs.filter((spec) => spec.extensions.length).map((s) => setKey(s.extensions));
  return {
    sources,
    algorithms: distinct(specs.map(({ algorithm }) => algorithm)),
    operations: [first.operation],
    payloads: first.payload === null ? [] : [payloadText(first.payload)],
    extension_sets: distinct(sets).map(setMembers),
    implementations: distinct(specs.map(({ implementation }) => implementation)),
    cores: [first.core],
    ...(first.memory_system && { memory_systems: [first.memory_system] }),
    ...(first.compiler && { compilers: [first.compiler] }),
  };
}

/** What can be done with a version. Each first stores what is typed, so that it has all of it. */
export function useActions({ check, stored, isEdited, settings, folder, files }: Play) {
  const navigate = useNavigate();
  const copier = useCopy();

  async function storedVersion() {
    if (stored && !isEdited) return { version: stored, chosen: settings };
    return check.mutateAsync({});
  }
  async function loadedVersion() {
    const { version, chosen } = await storedVersion();
    if (version.diagnostics.length) throw new Error("Mend the errors in the manifest first.");
    const params = { ...byId(version.id).params, query: choiceOf(chosen) };
    return unwrap(api.GET("/api/v1/sources/{id}/check", { params }));
  }
  const catalog = useCatalog();
  const actions = {
    async share() {
      await storedVersion();
      await copier.copy("link", location.href);
    },
    async compare() {
      const trial = await loadedVersion();
      if (!trial.rows.length) throw new Error(trial.notices?.join(" "));
      const comparison = await submitMatrix(matrixOf(trial));
      // A copy in a style of its own, and a library, are set against the trial's own baseline.
      const { implementation } = trial.rows[trial.baseline ?? 0]!.spec;
      const hasStyles = trial.rows.some(({ spec }) => spec.implementation !== implementation);
      const isAgainstStyle =
        hasStyles && trial.rows.every((row) => row.spec.algorithm === trial.subject!.algorithm);
      const view = isAgainstStyle ? `baselineStyle=${implementation}` : "";
      const search = inFirstProcess(catalog, comparison, view);
      await navigate({ pathname: `/c/${comparison.id}`, search });
    },
    async build() {
      await navigate({ pathname: "/new", ...toUrl(fromMatrix(matrixOf(await loadedVersion()))) });
    },
    async advise() {
      await navigate(`/advise?sources=${(await loadedVersion()).sources}`);
    },
    // In the browser, so that edits can be taken along whatever the server allows.
    async download() {
      const version = stored && !isEdited ? `-${stored.id.slice(0, 8)}` : "";
      saveBlob(await zipOfFiles(folder.name, files), `${folder.name}${version}.zip`);
    },
  };
  const act = useMutation({ mutationFn: (name: keyof typeof actions) => actions[name]() });
  return { act, copier };
}

export function Actions({ act, copier }: ReturnType<typeof useActions>) {
  const isDoing = (...names: string[]) => act.isPending && names.includes(act.variables);
  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <Button
            variant="default"
            rightSection={<ChevronDown size={15} />}
            loading={isDoing("compare", "build", "advise")}
          >
            Take it further
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => act.mutate("compare")}>Chart it against its rivals</Menu.Item>
          <Menu.Item onClick={() => act.mutate("build")}>Build a comparison with it</Menu.Item>
          <Menu.Item onClick={() => act.mutate("advise")}>
            Get advice with it as a candidate
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item onClick={() => act.mutate("download")}>Download as a plug-in folder</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Button
        variant="default"
        w={132}
        leftSection={copier.copied ? <Check size={16} /> : <Link2 size={16} />}
        loading={isDoing("share")}
        onClick={() => act.mutate("share")}
      >
        <span aria-live="polite">{copier.copied ? "Copied" : "Copy link"}</span>
      </Button>
      {copier.fallback}
    </>
  );
}
