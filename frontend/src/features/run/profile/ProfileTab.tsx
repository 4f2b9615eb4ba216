import { Anchor, Stack } from "@mantine/core";
import type { ReactNode } from "react";

import type { FunctionProfile, Profile } from "../../../api/types";
import { column, DataTable } from "../../../shared/ui/DataTable";
import { number, percent } from "../../../shared/values/format";
import { Section } from "../../../shared/ui/Layout";
import { FlameGraph } from "./FlameGraph";
import { ShareBar } from "../parts";
import { symbolBytes } from "./profile";

const FROM_FLASH = {
  "Flash reads": "flash_reads",
  "Fetch stalls": "fetch_stall_cycles",
  "Load stalls": "load_stall_cycles",
  "Cache hits": "cache_hits",
  "Cache misses": "cache_misses",
};

interface Props {
  profile: Profile;
  view: { function: string; zoom: string };
  onFrame: (name: string, zoom: string) => void;
  onZoomOut: () => void;
  onOpen: (name: string) => void;
  /** The code of the frame that was picked. */
  children: ReactNode;
}

export function ProfileTab({ profile, view, onFrame, onZoomOut, onOpen, children }: Props) {
  const figure = (heading: string, of: (f: FunctionProfile) => number | undefined) =>
    column<FunctionProfile>(heading, (f) => number(of(f)), "number");
  const columns = [
    column<FunctionProfile>(
      "Function",
      ({ name }) => (
        <Anchor component="button" inherit onClick={() => onOpen(name)}>
          {name}
        </Anchor>
      ),
      "mono",
    ),
    figure("Calls", (f) => f.calls),
    figure("Own cycles", (f) => f.self_cycles),
    column<FunctionProfile>(
      "Share of all cycles",
      (f) => (
        <>
          {percent(f.self_cycles / profile.cycles, 1)}
          <ShareBar share={f.self_cycles / profile.cycles} />
        </>
      ),
      "number",
    ),
    figure("Cycles with callees", (f) => f.total_cycles),
    figure("Instructions", (f) => f.counters.instructions ?? 0),
    figure("Loads", (f) => f.counters.loads ?? 0),
    figure("Stores", (f) => f.counters.stores ?? 0),
    figure("Branches", (f) => f.counters.branches ?? 0),
    ...Object.entries(FROM_FLASH)
      .filter(([, name]) => name in profile.call_tree[0]!.total_counters)
      .map(([heading, name]) => figure(heading, (f) => f.counters[name] ?? 0)),
    figure("Code (bytes)", (f) => symbolBytes(profile, f.name)),
  ];
  return (
    <Stack>
      <Section
        title="Flame graph"
        subtitle="Width is cycles, and each function lies under its caller. Pick one to zoom to it and see its code."
      >
        <FlameGraph
          tree={profile.call_tree}
          zoom={view.zoom}
          picked={view.function}
          onPick={onFrame}
          onZoomOut={onZoomOut}
        />
      </Section>
      {children}
      <Section
        title="Cycles by function"
        subtitle="Own cycles leave out callees, and add up to the whole call. Pick a function for its code."
      >
        <DataTable label="Functions" columns={columns} rows={profile.functions} />
      </Section>
    </Stack>
  );
}
