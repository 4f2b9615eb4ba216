// Zbkb on RV64, with its W forms, in one cycle each.
module ise_zbkb64 (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        en_i,
  input  logic [31:0] instr_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  output logic        claim_o,
  output logic        done_o,
  output logic [63:0] result_o
);
  // One-hot, or zero for any other instruction.
  typedef struct packed {
    logic andn, orn, xnor_, rotate, rotatew, pack, packh, packw, brev8, rev8;
  } op_t;

  op_t op;
  always_comb begin
    op = '0;
    if (en_i) begin
      op.andn    = instr_i ==? 32'b0100000_?????_?????_111_?????_0110011;
      op.orn     = instr_i ==? 32'b0100000_?????_?????_110_?????_0110011;
      op.xnor_   = instr_i ==? 32'b0100000_?????_?????_100_?????_0110011;
      op.rotate  = instr_i ==? 32'b0110000_?????_?????_?01_?????_0110011
                || instr_i ==? 32'b011000?_?????_?????_101_?????_0010011;
      op.rotatew = instr_i ==? 32'b0110000_?????_?????_?01_?????_0111011
                || instr_i ==? 32'b0110000_?????_?????_101_?????_0011011;
      op.pack    = instr_i ==? 32'b0000100_?????_?????_100_?????_0110011;
      op.packh   = instr_i ==? 32'b0000100_?????_?????_111_?????_0110011;
      op.packw   = instr_i ==? 32'b0000100_?????_?????_100_?????_0111011;
      op.brev8   = instr_i ==? 32'b0110100_00111_?????_101_?????_0010011;
      op.rev8    = instr_i ==? 32'b0110101_11000_?????_101_?????_0010011;
    end
  end
  assign claim_o = |op;
  assign done_o  = claim_o;

  // How far to rotate right. Bit 5 tells ror from rori, and bit 14 both from rol.
  logic [5:0] named, amount;
  assign named  = {6{op.rotate | op.rotatew}} & (instr_i[5] ? rs2_i[5:0] : instr_i[25:20]);
  assign amount = instr_i[14] ? named : -named;

  // Each operand bit first meets a select that is low while another instruction runs, so that
  // nothing toggles behind it. The `if` only spares the simulator.
  always_comb begin
    logic whole, straight, swapped;
    logic [63:0] a, set, clear;
    {whole, straight, swapped, a, set, clear, result_o} = '0;
    if (done_o) begin
      // The rotator's first step moves whole words. A W form rotates its word twice over.
      whole    = op.andn | op.orn | op.xnor_ | op.rotate & ~amount[5];
      straight = whole | op.rotatew | op.pack;
      swapped  = op.rotate & amount[5];
      a[31:0]  = {{16{straight}}, {8{straight | op.packw}}, {8{straight | op.packw | op.packh}}}
               & rs1_i[31:0] | {32{swapped}} & rs1_i[63:32];
      a[63:32] = {32{whole}} & rs1_i[63:32] | {32{swapped | op.rotatew}} & rs1_i[31:0];
      for (int i = 0; i < 5; i++) if (amount[i]) a = a >> (1 << i) | a << (64 - (1 << i));
      for (int i = 0; i < 64; i++) a[i] |= op.brev8 & rs1_i[i^7] | op.rev8 & rs1_i[i^56];

      // rs2 sets some of the zeros and clears some of the ones.
      set = {64{op.orn | op.xnor_}} & ~rs2_i | {
        {32{op.pack}} & rs2_i[31:0], {16{op.packw}} & rs2_i[15:0], {8{op.packh}} & rs2_i[7:0], 8'b0
      };
      clear = {64{op.andn}} & rs2_i | {64{op.xnor_}} & ~rs2_i;
      result_o = (a | set) & ~(a & clear);
      if (op.rotatew | op.packw) result_o[63:32] = {32{result_o[31]}};
    end
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
