// The instructions of Zbb that Zbkb has too, for a chip without Zbkb.
module ise_zbb_common (
  input  logic        en_i,
  input  logic [31:0] instr_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] result_o
);
  // One-hot, or zero for any other instruction.
  struct packed {logic andn, orn, xnor_, rotate, rev8, zext;} op;
  always_comb begin
    op = '0;
    if (en_i) begin
      op.andn   = instr_i ==? 32'b0100000_?????_?????_111_?????_0110011;
      op.orn    = instr_i ==? 32'b0100000_?????_?????_110_?????_0110011;
      op.xnor_  = instr_i ==? 32'b0100000_?????_?????_100_?????_0110011;
      op.rotate = instr_i ==? 32'b0110000_?????_?????_?01_?????_0110011
               || instr_i ==? 32'b0110000_?????_?????_101_?????_0010011;
      op.rev8   = instr_i ==? 32'b0110100_11000_?????_101_?????_0010011;
      op.zext   = instr_i ==? 32'b0000100_00000_?????_100_?????_0110011;
    end
  end
  assign claim_o = |op;

  // Each operand bit first meets a select that is low while another instruction runs, so that
  // nothing toggles behind it. The `if` only spares the simulator.
  always_comb begin
    logic [ 4:0] amount;
    logic [ 3:0] from;  // bit n takes from the byte n places up
    logic [31:0] a, set, clear;
    {amount, from, a, set, clear, result_o} = '0;
    if (claim_o) begin
      // How far to rotate right. Bit 5 tells ror from rori, and bit 14 both from rol.
      amount = {5{op.rotate & instr_i[5]}} & rs2_i[4:0]
             | {5{op.rotate & ~instr_i[5]}} & instr_i[24:20];
      if (!instr_i[14]) amount = -amount;

      // The rotator's first step moves whole bytes. It also reverses them, or drops the upper two.
      for (int i = 0; i < 4; i++) begin
        from = 4'(op.rotate) << amount[4:3];
        from[0] |= op.andn | op.orn | op.xnor_ | op.zext & i < 2;
        from[(3+2*i)%4] |= op.rev8;
        for (int n = 0; n < 4; n++) a[8*i+:8] |= {8{from[n]}} & rs1_i[8*((i+n)%4)+:8];
      end
      for (int i = 0; i < 3; i++) if (amount[i]) a = a >> (1 << i) | a << (32 - (1 << i));

      // rs2 sets some of the zeros and clears some of the ones.
      set      = {32{op.orn | op.xnor_}} & ~rs2_i;
      clear    = {32{op.andn}} & rs2_i | {32{op.xnor_}} & ~rs2_i;
      result_o = (a | set) & ~(a & clear);
    end
  end
endmodule
