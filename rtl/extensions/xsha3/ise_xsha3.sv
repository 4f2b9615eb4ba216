// XSHA3: the steps of a Keccak round on bit-interleaved lanes. xsha3.h has the instructions.
//
// The first four share one path, rs1 ^ second term ^ third term, and then a rotator.
module ise_xsha3 (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        en_i,
  input  logic [31:0] instr_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  input  logic [31:0] rs3_i,
  output logic        claim_o,
  output logic        done_o,
  output logic [31:0] result_o
);
  // One-hot, or zero for any other instruction.
  typedef struct packed {logic xor3, bcax, xar, rax1, even, odd, zipl, ziph;} op_t;

  function automatic op_t decode(logic [31:0] instr);
    op_t op;
    op.xor3 = instr ==? 32'b?????00_?????_?????_001_?????_1011011;
    op.bcax = instr ==? 32'b?????01_?????_?????_001_?????_1011011;
    op.xar  = instr ==? 32'b00?????_?????_?????_010_?????_1011011;
    op.rax1 = instr ==? 32'b0000000_?????_?????_011_?????_1011011;
    op.even = instr ==? 32'b0000100_?????_?????_011_?????_1011011;
    op.odd  = instr ==? 32'b0000101_?????_?????_011_?????_1011011;
    op.zipl = instr ==? 32'b0000110_?????_?????_011_?????_1011011;
    op.ziph = instr ==? 32'b0000111_?????_?????_011_?????_1011011;
    return op;
  endfunction

  // Swaps the bits under `mask` with those `distance` places further up. Five such swaps are only
  // wires, and the simulator does each on a whole lane.
  function automatic logic [63:0] swap(logic [63:0] x, logic [63:0] mask, int distance);
    return x & ~(mask | mask << distance) | (x & mask) << distance | x >> distance & mask;
  endfunction

  localparam logic [4:0][63:0] Masks = {
    {1{64'h00000000ffff0000}}, {2{32'h0000ff00}}, {4{16'h00f0}}, {8{8'h0c}}, {16{4'h2}}
  };

  op_t op;
  assign op      = {$bits(op) {en_i}} & decode(instr_i);
  assign claim_o = |op;
  assign done_o  = claim_o;

  always_comb begin
    logic [31:0] sum;
    logic [63:0] gathered, spread;
    logic [ 4:0] amount;
    sum = {32{op.xor3 | op.bcax | op.xar | op.rax1}} & rs1_i
        ^ ({32{op.xor3 | op.xar}} & rs2_i | {32{op.bcax}} & rs2_i & ~rs3_i)
        ^ ({32{op.xor3}} & rs3_i | {32{op.rax1}} & {rs2_i[30:0], rs2_i[31]});
    amount = {5{op.xar}} & instr_i[29:25];
    for (int i = 0; i < 5; i++) if (amount[i]) sum = sum >> 2 ** i | sum << 32 - 2 ** i;

    gathered = {rs2_i, rs1_i};
    spread   = {rs2_i, rs1_i};
    for (int i = 0; i < 5; i++) begin
      gathered = swap(gathered, Masks[i], 2 ** i);
      spread   = swap(spread, Masks[4-i], 2 ** (4 - i));
    end
    result_o = sum | {32{op.even}} & gathered[31:0] | {32{op.odd}} & gathered[63:32]
             | {32{op.zipl}} & spread[31:0] | {32{op.ziph}} & spread[63:32];
  end

  logic unused;
  assign unused = ^{clk_i, rst_ni};
endmodule
