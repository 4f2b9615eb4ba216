// Zbkb on RV32, in one cycle each. Ibex's own option that covers it adds far more than Zbkb.
module ise_zbkb (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        en_i,
  input  logic [31:0] instr_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic        done_o,
  output logic [31:0] result_o
);
  // One-hot, or zero for any other instruction.
  typedef struct packed {
    logic andn, orn, xnor_, rotate, pack, packh, brev8, rev8, zip, unzip;
  } op_t;

  function automatic op_t decode(logic [31:0] instr);
    op_t op;
    op.andn   = instr ==? 32'b0100000_?????_?????_111_?????_0110011;
    op.orn    = instr ==? 32'b0100000_?????_?????_110_?????_0110011;
    op.xnor_  = instr ==? 32'b0100000_?????_?????_100_?????_0110011;
    op.rotate = instr ==? 32'b0110000_?????_?????_?01_?????_0110011
             || instr ==? 32'b0110000_?????_?????_101_?????_0010011;
    op.pack   = instr ==? 32'b0000100_?????_?????_100_?????_0110011;
    op.packh  = instr ==? 32'b0000100_?????_?????_111_?????_0110011;
    op.brev8  = instr ==? 32'b0110100_00111_?????_101_?????_0010011;
    op.rev8   = instr ==? 32'b0110100_11000_?????_101_?????_0010011;
    op.zip    = instr ==? 32'b0000100_01111_?????_001_?????_0010011;
    op.unzip  = instr ==? 32'b0000100_01111_?????_101_?????_0010011;
    return op;
  endfunction

  // Each stage reads only its own bits of op.
  /* verilator lint_off UNUSED */

  // First stage: a 4-way mux moves each nibble of rs1 by whole bytes. It rotates, reverses, clears
  // what a pack takes from rs2, and isolates the operand: with no op, it selects nothing.
  //
  // brev8 needs no path of its own. Bit j of a byte comes from 7 - 2j places up, so the rotator
  // does it with selects that differ by bit: -8 for the low nibbles here, then 4, then 3 or 1.
  function automatic logic [31:0] move_bytes(op_t op, logic [1:0] amount, logic [3:0][7:0] a);
    logic [31:0] r;
    logic [ 3:0] from;  // bit n takes from the byte n places up
    for (int i = 0; i < 8; i++) begin
      from = 4'(op.rotate) << amount;
      from[0] |= op.andn | op.orn | op.xnor_ | op.zip | op.unzip
               | op.pack & i < 4 | op.packh & i < 2;
      from[i%2==0 ? 3 : 0] |= op.brev8;
      from[(3+2*(i/2))%4] |= op.rev8;
      r[4*i+:4] = '0;
      for (int n = 0; n < 4; n++) r[4*i+:4] |= {4{from[n]}} & a[(i/2+n)%4][4*(i%2)+:4];
    end
    return r;
  endfunction

  // Second stage: the rest of a rotation or of brev8, or a shuffle.
  function automatic logic [31:0] move_bits(op_t op, logic [2:0] amount, logic [31:0] a);
    logic [31:0] by_four, r;
    logic [ 3:0] from;  // bit n takes from n places up
    for (int i = 0; i < 32; i++) begin
      by_four[i] = amount[2] | op.brev8 & i % 4 >= 2 ? a[(i+4)%32] : a[i];
    end
    for (int i = 0; i < 32; i++) begin
      from = 4'(!(op.brev8 | op.zip | op.unzip)) << amount[1:0];
      from[i%2==0 ? 3 : 1] |= op.brev8;
      r[i] = op.zip & a[i/2+16*(i%2)] | op.unzip & a[2*(i%16)+i/16];
      for (int n = 0; n < 4; n++) r[i] |= from[n] & by_four[(i+n)%32];
    end
    return r;
  endfunction

  // Third stage: rs2 sets some of the zeros of a and clears some of its ones.
  function automatic logic [31:0] combine(op_t op, logic [31:0] a, logic [31:0] b);
    logic [31:0] set, clear;
    set   = {32{op.orn | op.xnor_}} & ~b
          | {{16{op.pack}} & b[15:0], {8{op.packh}} & b[7:0], 8'b0};
    clear = {32{op.andn}} & b | {32{op.xnor_}} & ~b;
    return (a | set) & ~(a & clear);
  endfunction
  /* verilator lint_on UNUSED */

  // Decode.
  op_t operation;
  always_comb begin
    operation = '0;
    if (en_i) operation = decode(instr_i);
  end
  assign claim_o = |operation;
  assign done_o  = claim_o;

  // Compute. Each operand bit first meets a select that is low while another instruction runs, so
  // that nothing toggles behind it. The `if` only spares the simulator.
  always_comb begin
    logic [4:0] amount;
    amount   = '0;
    result_o = '0;
    if (done_o) begin
      // Bit 5 tells ror from rori, and bit 14 both from rol.
      amount = {5{operation.rotate & instr_i[5]}} & rs2_i[4:0]
             | {5{operation.rotate & ~instr_i[5]}} & instr_i[24:20];
      if (!instr_i[14]) amount = -amount;
      result_o = move_bytes(operation, amount[4:3], rs1_i);
      result_o = move_bits(operation, amount[2:0], result_o);
      result_o = combine(operation, result_o, rs2_i);
    end
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
