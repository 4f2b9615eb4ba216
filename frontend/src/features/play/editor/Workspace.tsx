import { ActionIcon, Anchor, Group, Paper, Text, Tooltip } from "@mantine/core";
import { FilePlus2, Lock, PenLine, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import { Empty } from "../../../shared/ui/States";
import { count } from "../../../shared/values/format";
import { type Files, useIsUnkept } from "../drafts";
import { inOrder } from "../files";
import type { Diagnostic } from "../queries";
import type { Play } from "../usePlay";
import { CodeEditor, type Spot } from "./CodeEditor";
import { NameDialog } from "./NameDialog";

const MANIFEST = "extension.toml";

interface Props {
  play: Play;
  /** The file that is open, if there is any. */
  path: string | undefined;
  diagnostics: Diagnostic[];
  spot?: Spot;
  onOpen: (spot: Spot) => void;
}

interface Undo {
  base: string;
  done: string;
  revert: (files: Files) => Files;
}

const without = (files: Files, path: string) =>
  Object.fromEntries(Object.entries(files).filter(([each]) => each !== path));

/** The plug-in's files, and the editor over one of them. */
export function Workspace({ play, path, diagnostics, spot, onOpen }: Props) {
  const { base, files, folder, isEdited, edit } = play;
  const [naming, setNaming] = useState<"add" | "rename">();
  const [undo, setUndo] = useState<Undo>();
  const isUnkept = useIsUnkept(base);
  const paths = inOrder(Object.keys(files));
  const generated = Object.keys(folder.generated).filter((each) => !paths.includes(each));
  const isGenerated = path !== undefined && generated.includes(path);
  const isOwn = path !== undefined && !isGenerated;

  const replaceAll = (done: string, next: Files) => {
    setUndo({ base, done, revert: () => files });
    edit(() => next);
  };
  const remove = (path: string) => {
    const text = files[path]!;
    setUndo({ base, done: `${path} is deleted.`, revert: (now) => ({ ...now, [path]: text }) });
    edit((now) => without(now, path));
  };
  const name = (file: string) => {
    const old = naming === "rename" ? path! : undefined;
    edit((now) => (old ? { ...without(now, old), [file]: now[old]! } : { ...now, [file]: "" }));
    setNaming(undefined);
    setUndo(undefined);
    onOpen({ file });
  };
  const tab = (file: string, icon?: ReactNode) => {
    const errors = diagnostics.filter((d) => d.file === file && d.severity !== "warning").length;
    return (
      <button
        key={file}
        aria-current={file === path || undefined}
        data-edited={(!icon && files[file] !== folder.files[file]) || undefined}
        onClick={() => onOpen({ file })}
      >
        {icon}
        {file}
        {errors > 0 && (
          <span className="errors" role="img" aria-label={count(errors, "error")}>
            {errors}
          </span>
        )}
      </button>
    );
  };
  const tool = (label: string, icon: ReactNode, act: () => void, enabled = true) => (
    <Tooltip label={label}>
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={label}
        disabled={!enabled}
        onClick={act}
      >
        {icon}
      </ActionIcon>
    </Tooltip>
  );
  const link = (label: string, act: () => void) => (
    <Anchor component="button" inherit underline="always" onClick={act}>
      {label}
    </Anchor>
  );

  let status: ReactNode = "Ctrl+Enter checks. Tab indents; press Esc first to leave the editor.";
  if (isEdited) {
    const discard = () => replaceAll("Your edits are discarded.", folder.files);
    status = isUnkept ? (
      <b>This browser has no room for your edits. Check or download them before you leave.</b>
    ) : (
      <>Your edits are kept in this browser until you check them. {link("Discard them", discard)}</>
    );
  }
  if (isGenerated) {
    const done = "The generated files are yours to edit now.";
    const takeOver = () => replaceAll(done, { ...files, ...folder.generated });
    status =
      files[MANIFEST] === folder.files[MANIFEST] ? (
        <>
          Generated from {MANIFEST}. {link("Take the generated files over", takeOver)} for state or
          more cycles.
        </>
      ) : (
        `Generated from ${MANIFEST} as it was before your edits. A check renews it.`
      );
  }
  if (undo?.base === base) {
    const revert = () => {
      edit(undo.revert);
      setUndo(undefined);
    };
    status = (
      <>
        {undo.done} {link("Undo", revert)}
      </>
    );
  }

  return (
    <Paper component="section" aria-label="Editor" p={0} className="card workspace">
      <Group gap={0} wrap="nowrap" align="flex-start" className="file-bar">
        <div className="file-tabs" role="group" aria-label="Files">
          {paths.map((file) => tab(file))}
          {generated.map((file) => tab(file, <Lock size={11} role="img" aria-label="Generated" />))}
        </div>
        <Group gap={2} wrap="nowrap" p={4}>
          {tool("Add a file", <FilePlus2 size={16} />, () => setNaming("add"))}
          {tool("Rename this file", <PenLine size={16} />, () => setNaming("rename"), isOwn)}
          {tool("Delete this file", <Trash2 size={16} />, () => remove(path!), isOwn)}
        </Group>
      </Group>
      {path === undefined ? (
        <Empty title="No files">
          A plug-in starts with an extension.toml or an algorithm.toml.
        </Empty>
      ) : (
        <CodeEditor
          {...{ path, spot }}
          text={isGenerated ? folder.generated[path]! : files[path]!}
          readOnly={isGenerated}
          diagnostics={diagnostics.filter(({ file }) => file === path)}
          onChange={(file, text) => {
            // Undoing from here on would take back what is being typed.
            setUndo(undefined);
            edit((now) => ({ ...now, [file]: text }));
          }}
        />
      )}
      <Text size="xs" c="dimmed" className="editor-status">
        {status}
      </Text>
      {naming && (
        <NameDialog
          old={naming === "rename" ? path : undefined}
          taken={[...paths, ...generated]}
          onName={name}
          onClose={() => setNaming(undefined)}
        />
      )}
    </Paper>
  );
}
