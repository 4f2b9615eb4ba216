// Zksh on RV32: SM3's permutations P0 and P1, in one cycle each.
module ise_zksh (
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
  function automatic logic [31:0] rol(logic [31:0] x, int unsigned n);
    return x << n | x >> (32 - n);
  endfunction

  // P0 XORs x with its rotations by 9 and 17, and P1 with those by 15 and 23. Both pairs are 8
  // apart, so one row of XORs makes either.
  function automatic logic [31:0] permute(logic p0, logic p1, logic [31:0] x);
    logic [31:0] pair;
    pair = x ^ rol(x, 8);
    return x ^ ({32{p0}} & rol(pair, 9) | {32{p1}} & rol(pair, 15));
  endfunction

  // Decode.
  assign claim_o = instr_i ==? 32'b0001000_0100?_?????_001_?????_0010011;
  assign done_o  = en_i & claim_o;

  // Isolate the operand, so that nothing toggles while another instruction runs, and compute.
  assign result_o = permute(done_o & ~instr_i[20], done_o & instr_i[20], {32{done_o}} & rs1_i);

  logic unused;
  assign unused = ^{clk_i, rst_ni, rs2_i};
endmodule
