// Zba on RV32, in one cycle each. The unit has its own adder, since the port offers none.
module ise_zba (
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
  // Decode: one-hot, by the amount of the shift, or zero for any other instruction.
  logic [3:1] by;
  always_comb begin
    by = '0;
    if (en_i) begin
      by[1] = instr_i ==? 32'b0010000_?????_?????_010_?????_0110011;
      by[2] = instr_i ==? 32'b0010000_?????_?????_100_?????_0110011;
      by[3] = instr_i ==? 32'b0010000_?????_?????_110_?????_0110011;
    end
  end
  assign claim_o = |by;
  assign done_o  = claim_o;

  // Compute. Each operand bit first meets a select that is low while another instruction runs, so
  // that nothing toggles behind it.
  logic [31:0] shifted, base;
  assign shifted  = {32{by[1]}} & rs1_i << 1 | {32{by[2]}} & rs1_i << 2 | {32{by[3]}} & rs1_i << 3;
  assign base     = {32{done_o}} & rs2_i;
  assign result_o = shifted + base;

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
