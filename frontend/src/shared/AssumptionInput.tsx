import { NumberInput } from "@mantine/core";
import { useState } from "react";

import { MAX_PJ_PER_CYCLE, parseAssumption } from "./energy";

interface Props {
  value: number;
  onChange: (pjPerCycle: string) => void;
}

export function AssumptionInput({ value, onChange }: Props) {
  // What is being typed may not be a number yet, and the figures keep the last one that was.
  const [draft, setDraft] = useState<string | number>();
  return (
    <NumberInput
      label="Assumed core energy"
      size="xs"
      w={140}
      value={draft ?? value}
      max={MAX_PJ_PER_CYCLE}
      allowNegative={false}
      rightSection="pJ/cycle"
      rightSectionWidth={66}
      rightSectionPointerEvents="none"
      styles={{ section: { fontSize: 12 } }}
      onBlur={() => setDraft(undefined)}
      onChange={(typed) => {
        setDraft(typed);
        if (parseAssumption(String(typed))) onChange(String(Number(typed)));
      }}
    />
  );
}
