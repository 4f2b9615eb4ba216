// Zbkc, in one cycle each. Only the low half of a product is built: the high half is the low half
// for the reversed operands, reversed.
module ise_zbkc #(
  parameter int unsigned Xlen = 32
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            en_i,
  input  logic [    31:0] instr_i,
  input  logic [Xlen-1:0] rs1_i,
  input  logic [Xlen-1:0] rs2_i,
  output logic            claim_o,
  output logic            done_o,
  output logic [Xlen-1:0] result_o
);
  localparam int unsigned Half = Xlen / 2;

  typedef logic [Xlen-1:0] word_t;
  typedef logic [Half-1:0] half_t;

  function automatic half_t schoolbook(half_t a, half_t b);
    half_t product = '0;
    for (int i = 0; i < Half; i++) product ^= {Half{b[i]}} & a << i;
    return product;
  endfunction

  // One step of Karatsuba on the even and the odd bits. Unlike a split into a low and a high half,
  // it needs only the low halves of its three products.
  function automatic word_t low_product(word_t a, word_t b);
    half_t a_even, a_odd, b_even, b_odd, evens, odds, mixed;
    word_t product;
    for (int i = 0; i < Half; i++) begin
      {a_odd[i], a_even[i]} = a[2*i+:2];
      {b_odd[i], b_even[i]} = b[2*i+:2];
    end
    evens = schoolbook(a_even, b_even);
    odds  = schoolbook(a_odd, b_odd);
    mixed = schoolbook(a_even ^ a_odd, b_even ^ b_odd) ^ evens ^ odds;
    evens ^= odds << 1;
    for (int i = 0; i < Half; i++) product[2*i+:2] = {mixed[i], evens[i]};
    return product;
  endfunction

  function automatic word_t reversed(word_t x);
    return {<<{x}};
  endfunction

  // Decode.
  logic low, high;
  assign claim_o = instr_i ==? 32'b0000101_?????_?????_0?1_?????_0110011;
  assign done_o  = en_i & claim_o;
  assign low     = done_o & ~instr_i[13];
  assign high    = done_o & instr_i[13];

  // Compute. The choice of order also isolates the operands. The `if` only spares the simulator.
  always_comb begin
    word_t product;
    product = '0;
    if (done_o) begin
      product = low_product({Xlen{low}} & rs1_i | {Xlen{high}} & reversed(rs1_i),
                            {Xlen{low}} & rs2_i | {Xlen{high}} & reversed(rs2_i));
    end
    // A product has 2 * Xlen - 1 bits, so the top bit of its high half is zero.
    result_o = {Xlen{low}} & product | {Xlen{high}} & reversed(product) >> 1;
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
