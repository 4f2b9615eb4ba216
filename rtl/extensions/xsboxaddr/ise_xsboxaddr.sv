// XSboxAddr (Nişancı et al., 2022, section 7.5): rs2 plus a scaled byte of rs1, in one cycle.
module ise_xsboxaddr (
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
  // Decode. funct3 is the shift, which is never 3.
  assign claim_o = instr_i ==? 32'b??00000_?????_?????_0??_?????_0001011 && instr_i[13:12] != 2'd3;
  assign done_o  = en_i & claim_o;

  // Compute. The choice of a byte isolates rs1.
  always_comb begin
    logic [3:0] from;
    logic [7:0] index;
    from  = 4'(done_o) << instr_i[31:30];
    index = '0;
    for (int i = 0; i < 4; i++) index |= {8{from[i]}} & rs1_i[8*i+:8];
    result_o = ({32{done_o}} & rs2_i) + 32'(10'(10'(index) << instr_i[13:12]));
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
