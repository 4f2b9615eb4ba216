import { useState } from "react";

import { PlatformChoices } from "../../shared/platform/PlatformChoices";
import { Section } from "../../shared/ui/Layout";
import type { FormProps } from "./form";
import { useUnfinished } from "./unfinished";

export function PlatformPicker({ form, change }: FormProps) {
  const [editing, setEditing] = useState(false);
  useUnfinished(editing && "Add the memory system that you are describing, or cancel it.");
  return (
    <Section
      title="4. Platforms"
      subtitle="A speed-up is always over software on the same core, memory system and compiler."
    >
      <PlatformChoices chosen={form} onChange={change} onEditing={setEditing} />
    </Section>
  );
}
