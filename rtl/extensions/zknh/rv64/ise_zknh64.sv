// Zknh on RV64: the four SHA-256 and four SHA-512 instructions, in one cycle each.
module ise_zknh64 (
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
  // One-hot, in the order of the instructions' function codes.
  typedef struct packed {logic sig1, sig0, sum1, sum0;} function_t;

  // x rotated right by n, or zero if not selected.
  function automatic logic [63:0] ror(logic select, logic [63:0] x, int unsigned n);
    return {64{select}} & (x >> n | x << (64 - n));
  endfunction

  // The same of x's low word, with zeros above.
  function automatic logic [63:0] rorw(logic select, logic [31:0] x, int unsigned n);
    return {32'b0, {32{select}} & (x >> n | x << (32 - n))};
  endfunction

  // FIPS 180-4, equations 4.4 to 4.7 (`s`, SHA-256) and 4.10 to 4.13 (`l`, SHA-512). Each XORs
  // three terms, so the terms are chosen first and all functions share two rows of XORs.
  function automatic logic [63:0] sigma(function_t s, function_t l, logic [63:0] x);
    logic [63:0] a, b, c, sum;
    logic [31:0] w;
    w = x[31:0];
    a = rorw(s.sum0, w, 2) | rorw(s.sum1, w, 11) | rorw(s.sig0, w, 18) | rorw(s.sig1, w, 19)
      | ror(l.sum0, x, 34) | ror(l.sum1, x, 18) | ror(l.sig0, x, 1) | ror(l.sig1, x, 19);
    b = rorw(s.sum0, w, 13) | rorw(s.sum1, w, 6) | rorw(s.sig0, w, 7) | rorw(s.sig1, w, 17)
      | ror(l.sum0, x, 28) | ror(l.sum1, x, 14) | ror(l.sig0, x, 0) >> 7 | ror(l.sig1, x, 0) >> 6;
    c = rorw(s.sum0, w, 22) | rorw(s.sum1, w, 25) | rorw(s.sig0, w, 0) >> 3
      | rorw(s.sig1, w, 0) >> 10
      | ror(l.sum0, x, 39) | ror(l.sum1, x, 41) | ror(l.sig0, x, 8) | ror(l.sig1, x, 61);
    sum = a ^ b ^ c;
    return sum | {{32{|s & sum[31]}}, 32'b0};
  endfunction

  // Decode.
  assign claim_o = instr_i ==? 32'b0001000_00???_?????_001_?????_0010011;
  assign done_o  = en_i & claim_o;

  // Compute. Every select is low while another instruction runs, which isolates the operand. The
  // `if` only spares the simulator.
  always_comb begin
    logic [7:0] selects;
    selects  = 8'(done_o) << instr_i[22:20];
    result_o = '0;
    if (done_o) result_o = sigma(selects[3:0], selects[7:4], rs1_i);
  end

  logic unused;
  assign unused = ^{clk_i, rst_ni, rs2_i};
endmodule
