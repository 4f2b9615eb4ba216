// Zkne on RV32: aes32esi and aes32esmi, in one cycle each.
module ise_zkne (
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
  // Multiplication by x in GF(2^8), FIPS 197 section 4.2.
  function automatic logic [7:0] xtime(logic [7:0] b);
    return {b[6:0], 1'b0} ^ (b[7] ? 8'h1b : 8'h00);
  endfunction

  // What one byte of the state adds to its column. `row` is one-hot, or zero for no byte.
  //
  // From that row up, the bytes are 2s, s, s, 3s with MixColumns and s, 0, 0, 0 without. 2s and 3s
  // are neighbours, so the even bytes need only one of them and the odd bytes the other. That
  // leaves a 2-way mux a byte in place of a rotator.
  function automatic logic [31:0] column(logic [3:0][7:0] state, logic [3:0] row, logic mix);
    logic [3:0][7:0] r;
    logic [1:0][7:0] multiple;
    logic [7:0] b, s;
    logic plain, scaled;
    b = '0;
    for (int i = 0; i < 4; i++) b |= {8{row[i]}} & state[i];
    s           = ise_zkne_pkg::sbox(b);
    multiple[0] = xtime(s) ^ {8{row[1] | row[3]}} & s;
    multiple[1] = xtime(s) ^ {8{row[0] | row[2]}} & s;
    for (int i = 0; i < 4; i++) begin
      plain  = mix ? row[(i+2)%4] | row[(i+3)%4] : row[i];
      scaled = mix & (row[i] | row[(i+1)%4]);
      r[i]   = {8{plain}} & s | {8{scaled}} & multiple[i%2];
    end
    return r;
  endfunction

  // Decode.
  assign claim_o = instr_i ==? 32'b??100?1_?????_?????_000_?????_0110011;
  assign done_o  = en_i & claim_o;

  // Isolate the operands, so that nothing below toggles while another instruction runs, and
  // compute. The byte select isolates rs2. The `if` only spares the simulator.
  always_comb begin
    result_o = '0;
    if (done_o) begin
      result_o = {32{done_o}} & rs1_i
               ^ column(rs2_i, 4'(done_o) << instr_i[31:30], done_o & instr_i[26]);
    end
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
