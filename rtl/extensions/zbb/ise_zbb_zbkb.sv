// Zbb and Zbkb on RV32. Zbkb's unit executes the instructions that both have.
module ise_zbb_zbkb (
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
  logic        zbkb_done;
  logic [31:0] zbkb, only;

  ise_zbkb u_zbkb (.claim_o(claim[0]), .done_o(zbkb_done), .result_o(zbkb), .*);
  ise_zbb_only u_only (.claim_o(claim[1]), .result_o(only), .*);

  assign claim_o  = |claim;
  assign done_o   = zbkb_done | claim[1];
  assign result_o = zbkb | only;
endmodule
