// XAscon (Cheng et al., 2022): half of Ascon's linear layer on the word rs2:rs1, in one cycle.
module ise_xascon (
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
  // The low half of x ^ ror(x, a) ^ ror(x, b).
  function automatic logic [31:0] mix(logic [63:0] x, int unsigned a, int unsigned b);
    return 32'(x ^ (x >> a | x << (64 - a)) ^ (x >> b | x << (64 - b)));
  endfunction

  // The linear diffusion layer of SP 800-232, section 3.4.
  function automatic logic [31:0] sigma(logic [2:0] index, logic [63:0] x);
    unique case (index)
      3'd0:    return mix(x, 19, 28);
      3'd1:    return mix(x, 61, 39);
      3'd2:    return mix(x, 1, 6);
      3'd3:    return mix(x, 10, 17);
      default: return mix(x, 7, 41);
    endcase
  endfunction

  // Decode. funct7 is the word's index, plus 0x20 for the high half.
  assign claim_o = instr_i ==? 32'b0?00???_?????_?????_111_?????_0101011 && instr_i[27:25] < 3'd5;
  assign done_o  = en_i & claim_o;

  // Isolate the operand, so that nothing below toggles while another instruction runs. The high
  // half of the result is the low half of the same function on the swapped word.
  logic [63:0] operand;
  assign operand = done_o ? (instr_i[30] ? {rs1_i, rs2_i} : {rs2_i, rs1_i}) : '0;

  // Compute. The `if` also spares the simulator an idle unit's logic.
  always_comb begin
    result_o = '0;
    if (done_o) result_o = sigma(instr_i[27:25], operand);
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
