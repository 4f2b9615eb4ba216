import { SimpleGrid, Text } from "@mantine/core";

import { useCatalog } from "../../api/queries";
import { LAYOUT_NOISE, MODELLED_MEMORY } from "../../shared/platform/memory";
import { number, percent } from "../../shared/values/format";
import { Section } from "../../shared/ui/Layout";
import { STYLE_HINTS } from "../../shared/catalog/names";
import { NOT_PROOF } from "../../shared/runs/timing";

export function MeasurementTab() {
  const { algorithms, cores, compilers, payloads, limits } = useCatalog();
  const styles = Object.entries(STYLE_HINTS).map(([id, hint]) => `${id}: ${hint}.`);
  const sizes = payloads.map(
    (p) =>
      `${p.name}: ${p.summary}, with ${number(p.message_bytes)} bytes of message and ${p.ad_bytes} of associated data.`,
  );
  const longest = Math.max(
    ...algorithms.flatMap((a) => a.operations.map((o) => o.max_message_bytes)),
  );
  const topics = {
    Core: cores.map((core) => `${core.name}: ${core.summary}`).join(" "),
    Cycles:
      "The harness watches one call on the RTL, from its first instruction to its return. The firmware holds no instrumentation. A hash includes initialisation and padding, and a cipher mode includes the key schedule unless its operation says that the key is expanded. With a cache, the cycles are those of a second call, and the first is reported as cold.",
    Verification:
      "Every output is compared with an independent implementation, which each run names. A mismatch, a trap or an endless loop fails the run, and a failed run has no figures. Rightly rejecting a wrong tag, key or signature is no failure.",
    Memory:
      "Code and static data are what the operation links in when it is linked alone. Stack is how far the stack pointer fell during the call. Flash holds the code, the constants and the first values of variables; RAM the variables, the stack, and the constants if they are copied there.",
    "Memory systems": `Ideal memory answers in one cycle. Otherwise code, and constants unless they are copied to RAM, are in one flash that is read a line at a time, with wait states. Fetches and loads each keep their last line, prefetch reads the next line of code ahead, and an instruction cache is direct-mapped. ${MODELLED_MEMORY} Moving code by a few bytes changes a run from flash by up to about ${percent(LAYOUT_NOISE)}, so closer results are ties.`,
    Compilers: `${compilers.map(({ summary }) => summary).join(" ")} A speed-up is always over the same core, memory system and compiler.`,
    "Timing check": `On request, an operation runs with many secrets and the same public inputs, and the cycles, instructions and data addresses of the runs are compared. With a cache, so are the cycles of the cold call. ${NOT_PROOF}`,
    Styles: `${styles.join(" ")} A speed-up compares one style with and without the extensions.`,
    Payloads: `${sizes.join(" ")} Any size up to ${number(limits.max_message_bytes)} bytes can be given, and a hash, a MAC or a signature takes a generated message of up to ${number(longest)}.`,
  };
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }}>
      {Object.entries(topics).map(([title, text]) => (
        <Section key={title} title={title}>
          <Text size="sm">{text}</Text>
        </Section>
      ))}
    </SimpleGrid>
  );
}
