import "./code.css";

import { type KeyboardEvent, memo, type MouseEvent, useMemo } from "react";

import { useCatalog } from "../../../api/queries";
import type { Instruction, SourceLine } from "../../../api/types";
import { number } from "../../../shared/values/format";
import { ShareBar } from "../parts";
import { dearest, hexAddress, isFrom, shortName } from "./lines";
import { useMarkInView } from "./useMarkInView";

interface Props {
  label: string;
  instructions: Instruction[];
  marked: Instruction | undefined;
  /** The instructions that come from this line are tinted. */
  line: SourceLine | undefined;
  onMark: (instruction: Instruction) => void;
  /** The run's. They name its extensions' instructions, also those that the catalog lacks. */
  counters?: Record<string, number>;
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** A function's instructions. A click or an arrow key moves the mark. */
export function Listing({ label, instructions, marked, line, onMark, counters }: Props) {
  const { extensions } = useCatalog();
  const mnemonics = useMemo(() => {
    const sets = extensions.flatMap((each) => Object.values(each.instructions_by_core));
    return new Set([...sets, counters ?? {}].flatMap((set) => Object.keys(set)));
  }, [extensions, counters]);
  const pane = useMarkInView<HTMLDivElement>(marked);
  const most = dearest(instructions)?.cycles || 1;
  const hasSource = instructions.some(({ source }) => source.length);

  const step = (event: KeyboardEvent) => {
    const next = marked && instructions[instructions.indexOf(marked) + (STEPS[event.key] ?? NaN)];
    if (!next) return;
    event.preventDefault();
    onMark(next);
  };
  const click = ({ target }: MouseEvent) => {
    const row = (target as Element).closest("tr");
    if (row) onMark(instructions[row.sectionRowIndex]!);
  };
  return (
    <div
      ref={pane}
      className="listing scroller"
      role="group"
      aria-label={label}
      tabIndex={0}
      onKeyDown={step}
    >
      <table className="figures" aria-label={label}>
        <thead>
          <tr>
            <th className="number">Cycles</th>
            <th className="number">Times run</th>
            <th className="optional">Address</th>
            <th className="optional">Encoding</th>
            <th className="wide">Instruction</th>
            {hasSource && <th className="place">Source</th>}
          </tr>
        </thead>
        <tbody className="mono" onClick={click}>
          {instructions.map((instruction) => (
            <Row
              key={instruction.address}
              {...{ instruction, most, mnemonics, hasSource }}
              isMarked={instruction === marked}
              isTinted={line !== undefined && isFrom(instruction, line)}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface RowProps {
  instruction: Instruction;
  most: number;
  mnemonics: Set<string>;
  hasSource: boolean;
  isMarked: boolean;
  isTinted: boolean;
}

// An unrolled function has thousands of rows, of which a new mark changes a few.
const Row = memo(function Row({ instruction, isMarked, isTinted, ...all }: RowProps) {
  const { cycles, executions, encoding, text, source } = instruction;
  const [mnemonic = "", ...operands] = text.split(" ");
  return (
    <tr className={isTinted ? "related" : undefined} aria-current={isMarked || undefined}>
      <td className="number">
        {cycles > 0 && number(cycles)}
        <ShareBar share={cycles / all.most} />
      </td>
      <td className="number">{executions > 0 && number(executions)}</td>
      <td className="idle optional">{hexAddress(instruction)}</td>
      <td className="idle optional">{encoding}</td>
      <td className={executions ? undefined : "idle"}>
        {all.mnemonics.has(mnemonic) ? <mark>{mnemonic}</mark> : mnemonic} {operands.join(" ")}
      </td>
      {all.hasSource && <td className="idle place">{source[0] && shortName(source[0])}</td>}
    </tr>
  );
});
