// Zknh on RV32: the four SHA-256 and six SHA-512 instructions, in one cycle each.
module ise_zknh (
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
  // One-hot, in the order of the instructions' function codes.
  typedef struct packed {logic sig1, sig0, sum1, sum0;} function_t;

  // The low word of x rotated right by n, or zero if not selected.
  function automatic logic [31:0] ror(logic select, logic [63:0] x, int unsigned n);
    return {32{select}} & 32'(x >> n | x << (64 - n));
  endfunction

  // FIPS 180-4, equations 4.4 to 4.7 (`s`, SHA-256) and 4.10 to 4.13 (`l`, SHA-512). Each XORs
  // three terms, so the terms are chosen first and all functions share two rows of XORs.
  //
  // For SHA-512, x has the wanted half of the operand in its low word. The halves differ only in
  // the plain shift, which moves zeros into the high one. For SHA-256, x is the operand twice, so
  // that five terms serve both hashes (34 acts as 2).
  function automatic logic [31:0] sigma(function_t s, function_t l, logic high, logic [63:0] x);
    logic [31:0] a, b, c;
    a = ror(s.sum0 | l.sum0, x, 34) | ror(s.sig0 | l.sum1, x, 18) | ror(s.sig1 | l.sig1, x, 19)
      | ror(s.sum1, x, 11) | ror(l.sig0, x, 1);
    b = ror(s.sum1 | l.sig1, x, 6) & ~{{6{high}}, 26'b0}
      | ror(s.sig0 | l.sig0, x, 7) & ~{{7{high}}, 25'b0}
      | ror(s.sum0, x, 13) | ror(s.sig1, x, 17) | ror(l.sum0, x, 28) | ror(l.sum1, x, 14);
    c = ror(s.sum0, x, 22) | ror(s.sum1, x, 25) | ror(s.sig0, x, 0) >> 3 | ror(s.sig1, x, 0) >> 10
      | ror(l.sum0, x, 39) | ror(l.sum1, x, 41) | ror(l.sig0, x, 8) | ror(l.sig1, x, 61);
    return a ^ b ^ c;
  endfunction

  // Decode. The sums have no high form: 0101_10x is unassigned.
  logic is_sha256, is_sha512;
  assign is_sha256 = instr_i ==? 32'b0001000_000??_?????_001_?????_0010011;
  assign is_sha512 = instr_i ==? 32'b0101???_?????_?????_000_?????_0110011
                     && instr_i[27:26] != 2'b10;
  assign claim_o   = is_sha256 | is_sha512;
  assign done_o    = en_i & claim_o;

  // Isolate the operands and the selects, so that nothing below toggles while another instruction
  // runs, and compute. The `if` only spares the simulator.
  logic sha256, sha512;
  assign sha256 = en_i & is_sha256;
  assign sha512 = en_i & is_sha512;

  always_comb begin
    result_o = '0;
    if (done_o) begin
      result_o = sigma(
        4'(sha256) << instr_i[21:20],
        4'(sha512) << instr_i[26:25],
        sha512 & instr_i[27],
        {{32{sha256}} & rs1_i | {32{sha512}} & rs2_i, {32{done_o}} & rs1_i}
      );
    end
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
