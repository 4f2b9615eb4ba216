// Zbb on RV32, in one cycle each.
module ise_zbb (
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
  logic [ 1:0] claim;
  logic [31:0] common, only;

  ise_zbb_common u_common (.claim_o(claim[0]), .result_o(common), .*);
  ise_zbb_only u_only (.claim_o(claim[1]), .result_o(only), .*);

  assign claim_o  = |claim;
  assign done_o   = claim_o;
  assign result_o = common | only;

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
