import { Button, FileButton, Group, Modal, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation, useSuspenseQuery } from "@tanstack/react-query";
import { FileArchive, FolderUp, Search } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { DEFAULT_CORE } from "../../../shared/catalog/names";
import { Failure } from "../../../shared/ui/States";
import { dateTime, number } from "../../../shared/values/format";
import { hasEdits, recent } from "../drafts";
import { zipOfFolder } from "../files";
import { playgroundQuery, type Start, type StoredSources, storeZip } from "../queries";

const GROUPS = {
  recent: "Your drafts and versions",
  template: "Templates",
  extension: "A copy of a built-in extension",
  variant: "A copy of built-in firmware",
};
const FEW = { recent: 4, template: 12, extension: 6, variant: 6 };

type Group = keyof typeof GROUPS;

interface Entry {
  group: Group;
  to: string;
  name: string;
  summary: string;
}

function linkTo(base: string, starts: Start[]) {
  if (!base.includes("/")) return `/play/${base}`;
  const core = starts.find(({ id }) => id === base)?.core ?? DEFAULT_CORE;
  return `/play?start=${base}${core === DEFAULT_CORE ? "" : `&core=${core}`}`;
}

function entriesOf(starts: Start[]): Entry[] {
  const own = recent().map((draft) => {
    const version = draft.base.includes("/")
      ? "Never checked"
      : `Version ${draft.base.slice(0, 8)}`;
    const edits = hasEdits(draft) && !draft.base.includes("/") ? ", with edits" : "";
    const summary = `${version}${edits} · ${dateTime(new Date(draft.savedAt).toISOString())}`;
    return { group: "recent" as const, to: linkTo(draft.base, starts), name: draft.name, summary };
  });
  return [...own, ...starts.map((s) => ({ ...s, group: s.kind, to: linkTo(s.id, [s]) }))];
}

const folded = (text: string) => text.toLowerCase().replace(/[-_]/g, "");

interface Props {
  onUploaded: (version: StoredSources) => void;
  onClose: () => void;
}

export function StartDialog({ onUploaded, onClose }: Props) {
  const { data: rules } = useSuspenseQuery(playgroundQuery);
  const [entries] = useState(() => entriesOf(rules.starts));
  const [search, setSearch] = useState("");
  const [whole, setWhole] = useState<Group[]>([]);
  // A new input each time, since a browser reports no choice of the file that it already has.
  const [picks, setPicks] = useState(0);
  const upload = useMutation({
    mutationFn: async (picked: File | File[]) => {
      const zip = Array.isArray(picked) ? await zipOfFolder(picked, rules) : picked;
      if (zip.size > rules.max_upload_bytes)
        throw new Error(
          `The archive has ${number(zip.size)} bytes, and the limit is ${number(rules.max_upload_bytes)}.`,
        );
      return storeZip(zip);
    },
    onSuccess: onUploaded,
    onSettled: () => setPicks(picks + 1),
  });
  const words = folded(search).split(/\s+/).filter(Boolean);
  const found = entries.filter(({ name, summary }) =>
    words.every((word) => folded(`${name} ${summary}`).includes(word)),
  );
  const button = { variant: "default", disabled: !!rules.refusal || upload.isPending };
  return (
    <Modal
      opened
      size={860}
      title="Start from"
      onClose={onClose}
      closeButtonProps={{ "aria-label": "Close" }}
    >
      <Stack>
        <Group gap="xs" key={picks}>
          <TextInput
            flex="1 1 220px"
            type="search"
            aria-label="Search"
            placeholder="Search, such as ascon or keccak fast"
            leftSection={<Search size={15} />}
            data-autofocus
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
          />
          <FileButton
            multiple
            inputProps={{ "aria-label": "Folder", ...{ webkitdirectory: "" } }}
            onChange={(files) => upload.mutate(files)}
          >
            {(props) => (
              <Button {...props} {...button} leftSection={<FolderUp size={15} />}>
                Upload a folder
              </Button>
            )}
          </FileButton>
          <FileButton
            accept=".zip,application/zip"
            inputProps={{ "aria-label": "Zip file" }}
            onChange={(file) => file && upload.mutate(file)}
          >
            {(props) => (
              <Button {...props} {...button} leftSection={<FileArchive size={15} />}>
                Upload a zip file
              </Button>
            )}
          </FileButton>
        </Group>
        <Failure error={upload.error} />
        {(Object.keys(GROUPS) as Group[]).map((group) => {
          const members = found.filter((entry) => entry.group === group);
          const shown = whole.includes(group)
            ? members
            : members.slice(0, words.length ? 30 : FEW[group]);
          return (
            members.length > 0 && (
              <section key={group} aria-label={GROUPS[group]}>
                <Title order={3} mb={6}>
                  {GROUPS[group]}
                </Title>
                <div className="starts">
                  {shown.map(({ to, name, summary }) => (
                    <Link key={to} to={to} className="card pressable" onClick={onClose}>
                      <b>{name}</b>
                      <span>{summary}</span>
                    </Link>
                  ))}
                </div>
                {shown.length < members.length && (
                  <Button
                    variant="subtle"
                    size="compact-sm"
                    mt={6}
                    onClick={() => setWhole([...whole, group])}
                  >
                    Show all {number(members.length)}
                  </Button>
                )}
              </section>
            )
          );
        })}
        {found.length === 0 && <Text c="dimmed">Nothing has all of these words.</Text>}
      </Stack>
    </Modal>
  );
}
