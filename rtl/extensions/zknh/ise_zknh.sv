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
  // The low word of {high, low} rotated right by n.
  function automatic logic [31:0] ror(logic [31:0] high, logic [31:0] low, int unsigned n);
    return 32'({high, low} >> n | {high, low} << (64 - n));
  endfunction

  // FIPS 180-4, equations 4.4 to 4.7.
  function automatic logic [31:0] sha256(logic [1:0] op, logic [31:0] x);
    unique case (op)
      2'd0: return ror(x, x, 2) ^ ror(x, x, 13) ^ ror(x, x, 22);
      2'd1: return ror(x, x, 6) ^ ror(x, x, 11) ^ ror(x, x, 25);
      2'd2: return ror(x, x, 7) ^ ror(x, x, 18) ^ (x >> 3);
      2'd3: return ror(x, x, 17) ^ ror(x, x, 19) ^ (x >> 10);
    endcase
  endfunction

  // One half of equations 4.10 to 4.13. x is that half of the operand and y the other. The two
  // halves differ only in the plain shift, which moves zeros into the high one.
  function automatic logic [31:0] sha512(logic [2:0] op, logic [31:0] x, logic [31:0] y);
    logic [31:0] shifted_in;
    shifted_in = op[2] ? '0 : y;
    unique case (op[1:0])
      2'd0: return ror(y, x, 28) ^ ror(y, x, 34) ^ ror(y, x, 39);
      2'd1: return ror(y, x, 14) ^ ror(y, x, 18) ^ ror(y, x, 41);
      2'd2: return ror(y, x, 1) ^ ror(y, x, 8) ^ ror(shifted_in, x, 7);
      2'd3: return ror(y, x, 19) ^ ror(y, x, 61) ^ ror(shifted_in, x, 6);
    endcase
  endfunction

  // Decode. The sums have no high form: 0101_10x is unassigned.
  logic is_sha256, is_sha512;
  assign is_sha256 = instr_i ==? 32'b0001000_000??_?????_001_?????_0010011;
  assign is_sha512 = instr_i ==? 32'b0101???_?????_?????_000_?????_0110011
                     && instr_i[27:26] != 2'b10;
  assign claim_o   = is_sha256 | is_sha512;
  assign done_o    = en_i & claim_o;

  // Isolate the operands, so that nothing below toggles while another instruction runs.
  logic [31:0] rs1, rs2;
  assign rs1 = done_o ? rs1_i : '0;
  assign rs2 = done_o & is_sha512 ? rs2_i : '0;

  // Compute. The `if` also spares the simulator an idle unit's logic.
  always_comb begin
    result_o = '0;
    if (done_o) begin
      if (is_sha256) result_o = sha256(instr_i[21:20], rs1);
      else result_o = sha512(instr_i[27:25], rs1, rs2);
    end
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
