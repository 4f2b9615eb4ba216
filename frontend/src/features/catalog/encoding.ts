const OPERANDS: Record<string, string> = { d: "rd", s: "rs1", t: "rs2", i: "imm" };

export interface BitField {
  /** The bits themselves, or an operand's name. */
  text: string;
  width: number;
  isOperand: boolean;
}

/** Reads a manifest's encoding, such as `ii10001 ttttt sssss 000 ddddd 0110011`. */
export const bitFields = (encoding: string): BitField[] =>
  (encoding.match(/[01]+|([dsti])\1*/g) ?? []).map((bits) => {
    const operand = OPERANDS[bits.charAt(0)];
    return { text: operand ?? bits, width: bits.length, isOperand: operand !== undefined };
  });
