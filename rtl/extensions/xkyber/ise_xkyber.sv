// XKyber (Gewehr, 2024, section 5.3), with that design's latencies. The thesis shares the core's
// multiplier; a unit on the port cannot, so this one has a 12 x 12 multiplier of its own.
//
//   cycle   kybermul                      kybercompress
//   1       product                       estimate of 2^12 * rs1 / q
//   2       estimate of product / q       correct the estimate, and round it to d bits
//   3       remainder, in [0, 2q)
//   4       subtract q if it fits
module ise_xkyber (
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
  localparam logic [12:0] Q = 13'd3329;

  typedef logic [11:0] coefficient_t;

  // One-hot, or zero for any other instruction.
  typedef struct packed {logic add, sub, mul, compress, cbd2, cbd3;} op_t;

  function automatic op_t decode(logic [31:0] instr);
    op_t op;
    op.add      = instr ==? 32'b0000000_?????_?????_110_?????_0101011;
    op.sub      = instr ==? 32'b0000001_?????_?????_110_?????_0101011;
    op.mul      = instr ==? 32'b0000010_?????_?????_110_?????_0101011;
    op.compress = instr ==? 32'b0000011_?????_?????_110_?????_0101011;
    op.cbd2     = instr ==? 32'b0000100_00010_?????_110_?????_0101011;
    op.cbd3     = instr ==? 32'b0000100_00011_?????_110_?????_0101011;
    return op;
  endfunction

  // x mod q, for x in [0, 2q).
  function automatic coefficient_t reduce(logic [12:0] x);
    return 12'(x >= Q ? x - Q : x);
  endfunction

  // a + b or a - b, mod q. Only a sum can reach q, and only a difference can be negative.
  function automatic coefficient_t add_or_subtract(logic subtract, coefficient_t a, b);
    logic [12:0] raw;
    raw = 13'(a) + (13'(b) ^ {13{subtract}}) + 13'(subtract);
    return 12'(raw + ({13{subtract & raw[12]}} & Q | {13{!subtract && raw >= Q}} & -Q));
  endfunction

  // The ones of `plus` less those of `minus`, mod q. As q = 0xD01, -1 to -3 are 0xD00 to 0xCFE.
  function automatic coefficient_t noise(logic [2:0] plus, minus);
    logic [2:0] difference;
    difference = 3'($countones(plus)) - 3'($countones(minus));
    unique case (difference)
      3'b111:  return 12'(Q - 13'd1);
      3'b110:  return 12'(Q - 13'd2);
      3'b101:  return 12'(Q - 13'd3);
      default: return 12'(difference[1:0]);
    endcase
  endfunction

  // Barrett's estimate of floor(p / q), from p's top 14 bits and floor(2^24 / q) = 5039, which is
  // 5 * 2^10 - 5 * 2^4 - 1. It is exact or one too small: for p < 2^12 * q, the constant's
  // fraction of 0.71 loses less than 0.58, and the dropped bits less than 2^10 / q = 0.31.
  function automatic coefficient_t estimate_quotient(logic [23:10] p);
    logic [16:0] five;
    five = 17'({p, 2'b0}) + 17'(p);
    return 12'((27'({five, 10'b0}) - 27'({five, 4'b0}) - 27'(p)) >> 14);
  endfunction

  // round(2^d * x / q) mod 2^d, from floor(2^12 * x / q) = quotient + short. Zero if d is.
  function automatic coefficient_t round_to(logic [3:0] d, coefficient_t quotient, logic short);
    logic d1, d4, d5, d10, d11;
    coefficient_t y;
    {d1, d4, d5, d10, d11} = {d == 4'd1, d == 4'd4, d == 4'd5, d == 4'd10, d == 4'd11};
    y = quotient + {1'b0, d1, 2'b0, d4, d5, 4'b0, d10, d11} + 12'(short);
    return {12{d1}} & y >> 11 | {12{d4}} & y >> 8 | {12{d5}} & y >> 7
         | {12{d10}} & y >> 2 | {12{d11}} & y >> 1;
  endfunction

  // Decode, and count the cycles from 0.
  op_t op;
  logic [1:0] cycle_q;
  assign op      = {$bits(op) {en_i}} & decode(instr_i);
  assign claim_o = |op;
  assign done_o  = op.add | op.sub | op.cbd2 | op.cbd3
                 | op.mul & cycle_q == 2'd3 | op.compress & cycle_q == 2'd1;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) cycle_q <= '0;
    else cycle_q <= claim_o && !done_o ? cycle_q + 2'd1 : '0;
  end

  // Multiply and divide. Each register is written in one cycle only, and holds what follows still.
  // A remainder is below 2q < 2^13, so the dividend's low 13 bits give it.
  logic [23:0] product_q;
  logic [12:0] remainder, remainder_q;
  coefficient_t factor_a, factor_b, quotient_q;
  assign factor_a  = {12{op.mul}} & rs1_i[11:0];
  assign factor_b  = {12{op.mul}} & rs2_i[11:0];
  assign remainder = (op.compress ? {rs1_i[0], 12'b0} : product_q[12:0]) - Q * quotient_q;

  always_ff @(posedge clk_i) begin
    if (op.mul && cycle_q == 2'd0) product_q <= factor_a * factor_b;
    if (op.mul && cycle_q == 2'd1 || op.compress && cycle_q == 2'd0) begin
      quotient_q <= estimate_quotient(op.compress ? {rs1_i[11:0], 2'b0} : product_q[23:10]);
    end
    if (op.mul && cycle_q == 2'd2) remainder_q <= remainder;
  end

  // Each group of instructions sees zeros, and gives zero, while another runs.
  always_comb begin
    coefficient_t [1:0] a, b, result;
    logic [1:0][1:0][2:0] bits;
    a    = {24{op.add | op.sub}} & {rs1_i[27:16], rs1_i[11:0]};
    b    = {24{op.add | op.sub}} & {rs2_i[27:16], rs2_i[11:0]};
    bits = {12{op.cbd3}} & rs1_i[11:0] | {12{op.cbd2}}
         & {1'b0, rs1_i[7:6], 1'b0, rs1_i[5:4], 1'b0, rs1_i[3:2], 1'b0, rs1_i[1:0]};
    for (int i = 0; i < 2; i++) begin
      result[i] = add_or_subtract(op.sub, a[i], b[i]) | noise(bits[i][0], bits[i][1]);
    end
    result[0] |= {12{op.mul & done_o}} & reduce(remainder_q)
               | round_to({4{op.compress & done_o}} & rs2_i[3:0], quotient_q, remainder >= Q);
    result_o = {4'b0, result[1], 4'b0, result[0]};
  end

  logic unused;
  assign unused = ^{rs1_i[31:28], rs1_i[15:12], rs2_i[31:28], rs2_i[15:12]};
endmodule
