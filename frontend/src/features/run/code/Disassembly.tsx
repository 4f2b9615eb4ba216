import { Alert, Anchor, NativeSelect, Text } from "@mantine/core";
import { useState } from "react";

import { artifactUrl } from "../../../api/client";
import type { Instruction, Profile, Run, SourceLine } from "../../../api/types";
import { Note, Section } from "../../../shared/ui/Layout";
import { Failure } from "../../../shared/ui/States";
import { percent } from "../../../shared/values/format";
import { useRerun } from "../useRerun";
import {
  cyclesByLine,
  dearest,
  hexAddress,
  isFrom,
  isSameLine,
  locate,
  NO_PLACE,
  ownLine,
  type Place,
  useSources,
} from "./lines";
import { Listing } from "./Listing";
import { Origin } from "./Origin";
import { SourceText } from "./SourceText";
import { useReveal } from "./useReveal";

interface Props {
  run: Run;
  profile: Profile;
  place: Place;
  /** How often a place was picked elsewhere on the page. Each time, the code comes into view. */
  picks: number;
  onMove: (place: Partial<Place>) => void;
}

/** A function's instructions beside its source. A mark in either moves the mark in the other. */
export function Disassembly({ run, profile, place, picks, onMove }: Props) {
  const sources = useSources(run.id);
  const panes = useReveal(picks);
  const { shown, marked, isMissing } = locate(profile, place);
  // An instruction may come from several lines of one file, so `place.file` does not say which.
  const [picked, setPicked] = useState<SourceLine>();
  const stored = marked?.source.filter(({ file }) => file in sources) ?? [];
  const line =
    stored.find((each) => picked && isSameLine(each, picked)) ??
    stored.find(({ file }) => file === place.file) ??
    ownLine(stored);

  const mark = (instruction: Instruction) =>
    onMove({ function: shown.name, address: hexAddress(instruction) });
  const showLine = (line: SourceLine) => {
    setPicked(line);
    onMove({ file: line.file });
  };
  const pickLine = (picked: SourceLine) => {
    showLine(picked);
    mark(dearest(shown.lines.filter((each) => isFrom(each, picked)))!);
  };
  const hasLines = profile.functions.some(({ lines }) => lines.some(({ source }) => source.length));
  return (
    <Section
      title={`Instructions of ${shown.name}`}
      subtitle={
        (place.address && !isMissing ? "" : "The one that took the most cycles is marked. ") +
        (hasLines && !run.spec.binary
          ? "Pick an instruction for its source, or a line for its instructions."
          : "")
      }
      actions={
        <NativeSelect
          size="xs"
          aria-label="Function"
          maw={280}
          data={profile.functions.map((f) => ({
            value: f.name,
            label: `${f.name} (${percent(f.self_cycles / profile.cycles, 1)})`,
          }))}
          value={shown.name}
          onChange={(event) => onMove({ ...NO_PLACE, function: event.currentTarget.value })}
        />
      }
    >
      {isMissing && (
        <Alert color="yellow" mb="sm">
          With this run's inputs, the call does not reach {place.function || place.address}. The{" "}
          <Anchor href={artifactUrl(run.id, "disassembly.txt")} inherit underline="always">
            whole disassembly
          </Anchor>{" "}
          also has the functions that did not run.
        </Alert>
      )}
      <div ref={panes} className={hasLines ? "revealed panes" : "revealed"}>
        <Listing
          label={`Instructions of ${shown.name}`}
          instructions={shown.lines}
          {...{ marked, line }}
          onMark={mark}
          counters={run.result?.counters}
        />
        {line ? (
          <SourceText
            file={line.file}
            text={sources[line.file]!}
            cycles={cyclesByLine(shown.lines, line.file)}
            marked={line.line}
            onPick={(number) => pickLine({ file: line.file, line: number })}
          />
        ) : (
          hasLines && (
            <Text size="sm" c="dimmed">
              {run.spec.binary
                ? "A binary comes without its sources, so only the file and line are known."
                : "This instruction is not from the run's sources. The compiler's own library has such code."}
            </Text>
          )
        )}
      </div>
      {marked && <Origin runId={run.id} lines={marked.source} shown={line} onPick={showLine} />}
      {!hasLines && <WithoutLines run={run} />}
      <Note>
        Extension instructions are in bold. A cycle spent waiting for a fetch, as after a branch,
        counts towards the instruction that was awaited.{" "}
        {hasLines &&
          !run.spec.binary &&
          "Left of a line's number are its cycles in this function, with what it inlines."}
      </Note>
    </Section>
  );
}

function WithoutLines({ run }: { run: Run }) {
  const rerun = useRerun(run.spec, "disassembly");
  if (run.spec.binary)
    return (
      <Text size="sm" mt="xs">
        Compile the program with -g to get its source lines.
      </Text>
    );
  return (
    <>
      <Text size="sm" mt="xs">
        This run was stored without its source lines.{" "}
        <Anchor component="button" inherit underline="always" onClick={() => rerun.mutate({})}>
          Measure it again
        </Anchor>{" "}
        with today's firmware to get them.
      </Text>
      <Failure error={rerun.error} />
    </>
  );
}
