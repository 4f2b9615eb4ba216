import type { Extension } from "../../api/types";

const OPERANDS: Record<string, string> = { d: "rd", s: "rs1", t: "rs2", r: "rs3", i: "imm" };

export interface BitField {
  /** The bits themselves, or an operand's name. */
  text: string;
  width: number;
  isOperand: boolean;
}

/** Reads a manifest's encoding, such as `ii10001 ttttt sssss 000 ddddd 0110011`. */
export const bitFields = (encoding: string): BitField[] =>
  (encoding.match(/[01]+|([dstri])\1*/g) ?? []).map((bits) => {
    const operand = OPERANDS[bits.charAt(0)];
    return { text: operand ?? bits, width: bits.length, isOperand: operand !== undefined };
  });

/** What an instruction does with its destination, where its encoding does not show that. */
export function destinationNote({ pair, reads_destination }: Extension["instructions"][string]) {
  if (pair) return `${reads_destination ? "Reads and writes" : "Writes"} rd and rd+1`;
  return reads_destination ? "Reads rd too" : undefined;
}

/** The cores that have the same instructions, with those. */
export function alikeOnCores({ instructions_by_core }: Extension) {
  const groups = new Map<string, { cores: string[]; instructions: Extension["instructions"] }>();
  for (const [core, instructions] of Object.entries(instructions_by_core)) {
    const key = JSON.stringify(instructions);
    groups.set(key, { cores: [...(groups.get(key)?.cores ?? []), core], instructions });
  }
  return [...groups.values()];
}
