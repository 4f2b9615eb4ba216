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

  // First stage: whole bytes of rs1. One 4-way mux a byte rotates, reverses, clears the bytes that
  // a pack takes from rs2, and isolates the operand: with no op, it selects nothing.
  function automatic logic [31:0] move_bytes(op_t op, logic [1:0] amount, logic [3:0][7:0] a);
    logic [3:0][7:0] r;
    logic [3:0] from;  // bit n takes the byte n places up
    for (int i = 0; i < 4; i++) begin
      from = 4'(op.rotate) << amount;
      from[0] |= op.andn | op.orn | op.xnor_ | op.brev8 | op.zip | op.unzip
               | op.pack & i < 2 | op.packh & i < 1;
      from[(3+2*i)%4] |= op.rev8;
      r[i] = '0;
      for (int n = 0; n < 4; n++) r[i] |= {8{from[n]}} & a[(i+n)%4];
    end
    return r;
  endfunction

  // Second stage: the rest of a rotation, or a fixed permutation of bits.
  function automatic logic [31:0] move_bits(op_t op, logic [2:0] amount, logic [31:0] a);
    logic [31:0] r, reversed, zipped, unzipped;
    logic [ 3:0] by;
    for (int i = 0; i < 32; i++) begin
      reversed[i]            = a[i^7];
      zipped[i]              = a[i/2+16*(i%2)];
      unzipped[i/2+16*(i%2)] = a[i];
    end
    by = 4'(!(op.brev8 | op.zip | op.unzip)) << amount[1:0];
    r  = amount[2] ? {a[3:0], a[31:4]} : a;
    return {32{by[0]}} & r | {32{by[1]}} & {r[0], r[31:1]}
         | {32{by[2]}} & {r[1:0], r[31:2]} | {32{by[3]}} & {r[2:0], r[31:3]}
         | {32{op.brev8}} & reversed | {32{op.zip}} & zipped | {32{op.unzip}} & unzipped;
  endfunction

  // Third stage: rs2 sets some of the zeros of a and clears some of its ones.
  function automatic logic [31:0] combine(op_t op, logic [31:0] a, logic [31:0] b);
    logic [31:0] set, clear;
    set   = {32{op.orn | op.xnor_}} & ~b
          | {{16{op.pack}} & b[15:0], {8{op.packh}} & b[7:0], 8'b0};
    clear = {32{op.andn}} & b | {32{op.xnor_}} & set;
    return a & ~clear | ~a & set;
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
