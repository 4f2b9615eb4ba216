// XGF128 (Qiu et al., table I). xgf128.h has the semantics, and ise_pipelined_units.sv the ports.
//
// The multiplier has two stages: the carry-less product, then its reduction.
module ise_xgf128 (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        en_i,
  input  logic        settled_i,
  input  logic [31:0] instr_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  output logic        claim_o,
  output logic        done_o,
  output logic [63:0] result_o,
  output logic        deferred_o,
  output logic [63:0] deferred_result_o
);
  // Bit i moves to bit i ^ mask.
  function automatic logic [31:0] reverse(logic [31:0] x, logic [4:0] mask);
    if (mask[0]) x = (x & 32'h5555_5555) << 1 | x >> 1 & 32'h5555_5555;
    if (mask[1]) x = (x & 32'h3333_3333) << 2 | x >> 2 & 32'h3333_3333;
    if (mask[2]) x = (x & 32'h0f0f_0f0f) << 4 | x >> 4 & 32'h0f0f_0f0f;
    if (mask[3]) x = (x & 32'h00ff_00ff) << 8 | x >> 8 & 32'h00ff_00ff;
    if (mask[4]) x = x << 16 | x >> 16;
    return x;
  endfunction

  // Between GCM's order and that in which bit i is the coefficient of x^i. Only wires.
  function automatic logic [63:0] reflect(logic [63:0] x);
    return {reverse(x[63:32], 5'd7), reverse(x[31:0], 5'd7)};
  endfunction

  // Each bit is one XOR reduction, which synthesis makes a tree and not a chain.
  function automatic logic [254:0] carryless_product(logic [127:0] a, logic [127:0] b);
    logic [254:0] product;
    logic [127:0] window;  // bit i is b[k - i]
    window = '0;
    for (int k = 0; k < 255; k++) begin
      window     = {window[126:0], k < 128 && b[k%128]};
      product[k] = ^(a & window);
    end
    return product;
  endfunction

  // x^128 = x^7 + x^2 + x + 1. Folding once leaves at most 134 bits, and twice 128.
  function automatic logic [254:0] fold(logic [254:0] x);
    logic [254:0] high;
    high = x >> 128;
    return 255'(x[127:0]) ^ high << 7 ^ high << 2 ^ high << 1 ^ high;
  endfunction

  // Decode.
  logic is_set, is_low, is_high, is_subh, is_greviw;
  assign is_set    = instr_i ==? 32'b0000000_?????_?????_000_?????_1011011;
  assign is_low    = instr_i ==? 32'b0000001_?????_?????_000_?????_1011011;
  assign is_high   = instr_i ==? 32'b0000010_?????_?????_000_?????_1011011;
  assign is_subh   = instr_i ==? 32'b0000000_00000_?????_001_?????_1011011;
  assign is_greviw = instr_i ==? 32'b0000000_?????_?????_101_?????_1011011;
  assign claim_o   = is_set | is_low | is_high | is_subh | is_greviw;

  // set.h waits until nothing can flush it, so H never has to be put back.
  logic set, subh, greviw;
  assign set        = en_i & is_set & settled_i;
  assign subh       = en_i & is_subh;
  assign greviw     = en_i & is_greviw;
  assign deferred_o = en_i & (is_low | is_high);
  assign done_o     = set | subh | greviw | deferred_o;

  // Isolate the operands.
  logic [127:0] element, factor;
  logic [31:0] bytes, reversed;
  assign element  = {reflect(rs2_i), reflect(rs1_i)};
  assign factor   = {128{deferred_o}} & element;
  assign bytes    = {32{subh}} & rs1_i[63:32];
  assign reversed = reverse({32{greviw}} & rs1_i[31:0], instr_i[24:20]);

  always_comb begin
    result_o = {{32{reversed[31]}}, reversed} | {{32{set}}, {32{set | subh}}} & rs1_i;
    if (subh) for (int i = 0; i < 4; i++) result_o[32+8*i+:8] = ise_zkne_pkg::sbox(bytes[8*i+:8]);
  end

  logic [127:0] h_q;
  logic [254:0] product_q;
  logic low_q, high_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      h_q             <= '0;
      {low_q, high_q} <= '0;
    end else begin
      if (set) h_q <= element;
      {low_q, high_q} <= {2{en_i}} & {is_low, is_high};
    end
  end

  always_ff @(posedge clk_i) if (deferred_o) product_q <= carryless_product(factor, h_q);

  logic [127:0] reduced;
  assign reduced = 128'(fold(fold(product_q)));
  assign deferred_result_o = reflect({64{low_q}} & reduced[63:0] | {64{high_q}} & reduced[127:64]);
endmodule
