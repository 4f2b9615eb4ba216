// Zbkx on RV32, in one cycle each. One crossbar of nibbles serves both: a byte is two of them.
module ise_zbkx (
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
  // Which nibble of the table goes to `place`: one-hot, or zero for an index out of range.
  function automatic logic [7:0] source(logic nibbles, logic bytes, logic [7:0] pair, logic place);
    logic [3:0] nibble;
    logic [2:0] index;
    nibble = place ? pair[7:4] : pair[3:0];
    index  = {3{nibbles}} & nibble[2:0] | {3{bytes}} & {pair[1:0], place};
    return 8'(nibbles && !nibble[3] || bytes && pair[7:2] == '0) << index;
  endfunction

  // Decode.
  logic xperm4, xperm8;
  assign xperm4  = en_i && instr_i ==? 32'b0010100_?????_?????_010_?????_0110011;
  assign xperm8  = en_i && instr_i ==? 32'b0010100_?????_?????_100_?????_0110011;
  assign claim_o = xperm4 | xperm8;
  assign done_o  = claim_o;

  // Compute. Every select is low while another instruction runs, which isolates the table. The
  // `if` only spares the simulator.
  always_comb begin
    logic [7:0] from;
    from     = '0;
    result_o = '0;
    if (done_o) begin
      for (int i = 0; i < 8; i++) begin
        from = source(xperm4, xperm8, rs2_i[8*(i/2)+:8], i[0]);
        for (int n = 0; n < 8; n++) result_o[4*i+:4] |= {4{from[n]}} & rs1_i[4*n+:4];
      end
    end
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
