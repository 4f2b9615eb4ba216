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
  // The low word of x rotated right by n, or zero if not selected.
  function automatic logic [31:0] tap(logic select, logic [63:0] x, int unsigned n);
    return {32{select}} & 32'(x >> n | x << (64 - n));
  endfunction

  // The low half of the linear diffusion layer of SP 800-232, section 3.4. `word` is one-hot.
  // Choosing the rotations first leaves two XORs a bit, where choosing a result needs ten.
  function automatic logic [31:0] sigma(logic [4:0] word, logic [63:0] x);
    logic [31:0] first, second;
    first  = tap(word[0], x, 19) | tap(word[1], x, 61) | tap(word[2], x, 1)
           | tap(word[3], x, 10) | tap(word[4], x, 7);
    second = tap(word[0], x, 28) | tap(word[1], x, 39) | tap(word[2], x, 6)
           | tap(word[3], x, 17) | tap(word[4], x, 41);
    return x[31:0] ^ first ^ second;
  endfunction

  // Decode. funct7 is the word's index, plus 0x20 for the high half.
  assign claim_o = instr_i ==? 32'b0?00???_?????_?????_111_?????_0101011 && instr_i[27:25] < 3'd5;
  assign done_o  = en_i & claim_o;

  // Every select is low while another instruction runs, so that nothing below toggles.
  logic low, high;
  logic [4:0] word;
  assign low  = done_o & ~instr_i[30];
  assign high = done_o & instr_i[30];
  assign word = 5'(done_o) << instr_i[27:25];

  // Compute. The high half of the result is the low half of the same function on the swapped
  // word, and the swap also isolates the operand. The `if` only spares the simulator.
  always_comb begin
    result_o = '0;
    if (done_o) result_o = sigma(word, {64{low}} & {rs2_i, rs1_i} | {64{high}} & {rs1_i, rs2_i});
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
