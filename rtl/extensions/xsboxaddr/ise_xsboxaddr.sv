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
  // base + offset, or zero if not enabled, in which case the offset must be zero too. The carry
  // ripples, which is smallest and still well within the core's cycle.
  function automatic logic [31:0] add(logic enable, logic [31:0] base, logic [9:0] offset);
    logic [31:0] isolated, sum;
    logic carry;
    isolated = {32{enable}} & base;
    carry    = 1'b0;
    for (int i = 0; i < 10; i++) begin
      sum[i] = isolated[i] ^ offset[i] ^ carry;
      carry  = isolated[i] & offset[i] | (isolated[i] ^ offset[i]) & carry;
    end
    for (int i = 10; i < 32; i++) begin
      sum[i] = (isolated[i] | carry) & ~(base[i] & carry);
      carry &= base[i];
    end
    return sum;
  endfunction

  // Decode. funct3 is the shift, which is never 3.
  assign claim_o = instr_i ==? 32'b??00000_?????_?????_0??_?????_0001011 && instr_i[13:12] != 2'd3;
  assign done_o  = en_i & claim_o;

  // Compute. The choice of a byte isolates rs1.
  always_comb begin
    logic [3:0] from;
    logic [9:0] index, offset;
    from  = 4'(done_o) << instr_i[31:30];
    index = '0;
    for (int i = 0; i < 4; i++) index[7:0] |= {8{from[i]}} & rs1_i[8*i+:8];
    offset = {10{instr_i[13:12] == 2'd0}} & index
           | {10{instr_i[12]}} & index << 1 | {10{instr_i[13]}} & index << 2;
    result_o = add(done_o, rs2_i, offset);
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
