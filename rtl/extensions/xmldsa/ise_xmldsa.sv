// XMlDsa: arithmetic modulo q = 2^23 - 2^13 + 1, for ML-DSA (FIPS 204).
//
// mldsamul takes rs1 in two digits of 16 bits, one a cycle, through a 24 x 16 multiplier. Each cycle
// ends with a step of Montgomery's reduction, which the form of q turns into shifts and additions.
module ise_xmldsa (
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
  localparam logic [22:0] Q = 23'd8380417;

  // What the inverted bits below leave to add, in units of 2^16.
  localparam logic [24:0] SIGNS = -(25'h5556 << 8);
  localparam logic [24:0] NEGATE_M = 25'd128 - (25'd1 << 23);
  localparam logic [24:0] CENTRE = (25'd1 << 22) - (25'd1 << 12);

  // One-hot, or zero for any other instruction.
  typedef struct packed {logic mul, red, high16, high44;} op_t;

  function automatic op_t decode(logic [31:0] instr);
    op_t op;
    op.mul    = instr ==? 32'b0000000_?????_?????_100_?????_1011011;
    op.red    = instr ==? 32'b0000001_00000_?????_100_?????_1011011;
    op.high16 = instr ==? 32'b0000010_00000_?????_100_?????_1011011;
    op.high44 = instr ==? 32'b0000010_00001_?????_100_?????_1011011;
    return op;
  endfunction

  // A sum whose carries have not been propagated.
  typedef struct packed {logic [40:0] sum, carry;} pending_t;

  function automatic pending_t compress(logic [40:0] a, b, c);
    return {a ^ b ^ c, (a & b | (a ^ b) & c) << 1};
  endfunction

  // offset + addend + factor * (digit[16:1] + digit[0]), all signed, by Booth's radix-4 recoding.
  // Each row's sign bit is inverted in place of being extended, and SIGNS makes up for that.
  function automatic pending_t multiply_add(logic [40:16] offset, logic [24:0] addend,
                                            logic [23:0] factor, logic [16:0] digit);
    logic [40:0] rows[8], negations;
    pending_t a, b, c, d, e, f, g;
    negations = {offset, 16'b0};
    for (int i = 0; i < 8; i++) begin
      logic once, twice, negate;
      logic [24:0] row;
      negate  = digit[2*i+2];
      once    = digit[2*i+1] ^ digit[2*i];
      twice   = !once && negate != digit[2*i];
      row     = ({25{once}} & {factor[23], factor} | {25{twice}} & {factor, 1'b0}) ^ {25{negate}};
      rows[i] = 41'({~row[24], row[23:0]}) << 2 * i;
      negations[2*i] = negate;
    end
    a = compress(negations, 41'({~addend[24], addend[23:0]}), rows[0]);
    b = compress(rows[1], rows[2], rows[3]);
    c = compress(rows[4], rows[5], rows[6]);
    d = compress(a.carry, b.carry, a.sum);
    e = compress(rows[7], c.carry, c.sum);
    f = compress(b.sum, d.carry, d.sum);
    g = compress(e.carry, e.sum, f.carry);
    return compress(f.sum, g.carry, g.sum);
  endfunction

  // (x - m q) / 2^16, for the m that makes it whole. `low` is the sum of x's lowest 16 columns. As
  // 1 / q = 1 + 2^13 mod 2^16, m differs from that in its top three bits only. The last m is signed,
  // which centres the result on zero: its top bit is inverted, and CENTRE makes up for that.
  function automatic pending_t montgomery_step(pending_t x, logic [16:0] low, logic last);
    logic carry, negative;
    logic [15:0] m, inverse;
    pending_t a, b;
    {carry, m} = {4'(low[15:13]) + 4'(low[2:0]), low[12:0]};
    negative   = last & m[15];
    m[15]      = m[15] ^ last;
    inverse    = ~m;
    a = compress(x.sum >> 16, x.carry >> 16, 41'({inverse, 6'b0, low[16]}));
    b = compress(41'(m[15:3]), a.carry | 41'(carry), a.sum);
    return {b.sum, b.carry | 41'(negative)};
  endfunction

  // x mod q, less than q in size: with 2^23 = 2^13 - 1, the top bits fold in.
  function automatic logic [23:0] fold(logic [31:0] x);
    logic [9:0] top;
    top = {x[31], x[31:23]} + 10'(x[22]);
    return {x[22], x[22:0]} + {top[9], top, 13'b0} - {{14{top[9]}}, top};
  endfunction

  // (r + gamma2 - 1) / (2 gamma2), and 0 in place of the highest value. The divisor is 2^9 * 1023 or
  // 2^11 * 1023 / 11, and u / 1023 is (u + u / 1024 + 1) / 1024.
  function automatic logic [5:0] high_bits(logic [22:0] r, logic of_44);
    logic [14:0] shifted;
    logic [15:0] u;
    logic [5:0] high;
    shifted = 15'((24'(r) + (of_44 ? 24'd95231 : 24'd261887)) >> 9);
    u       = of_44 ? 16'd11 * 16'(shifted[14:2]) : 16'(shifted);
    high    = 6'((u + 16'(u[15:10]) + 16'd1) >> 10);
    if (!of_44) return 6'(high[3:0]);
    return high[5] & high[3] & high[2] ? '0 : high;
  endfunction

  // en_i comes late in the cycle, so the operands are isolated by the instruction alone.
  op_t op;
  logic second_q;
  assign op      = decode(instr_i);
  assign claim_o = en_i & |op;
  assign done_o  = claim_o & (!op.mul | second_q);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) second_q <= 1'b0;
    else second_q <= claim_o & !done_o;
  end

  // Each group of instructions sees zeros, and gives zero, while another runs.
  logic [24:0] offset, partial, partial_q;
  logic [16:0] digit, low;
  pending_t product, reduced;
  logic first, second, unused_carry;
  assign first   = op.mul & !second_q;
  assign second  = op.mul & second_q;
  assign digit   = {17{first}} & {rs1_i[15:0], 1'b0} | {17{second}} & rs1_i[31:15];
  assign offset  = second_q ? SIGNS + NEGATE_M + CENTRE : SIGNS + NEGATE_M;
  assign product = multiply_add(
      offset, {25{second_q}} & partial_q, {24{op.mul}} & rs2_i[23:0], digit
  );
  assign reduced = montgomery_step(product, low, second_q);

  ise_xmldsa_adder #(.BLOCKS(4), .BLOCK(4)) u_low (
    .a_i    (product.sum[15:0]),
    .b_i    (product.carry[15:0]),
    .sum_o  (low[15:0]),
    .carry_o(low[16])
  );

  ise_xmldsa_adder #(.BLOCKS(5), .BLOCK(5)) u_partial (
    .a_i    (reduced.sum[24:0]),
    .b_i    (reduced.carry[24:0]),
    .sum_o  (partial),
    .carry_o(unused_carry)
  );

  always_ff @(posedge clk_i) if (en_i && first) partial_q <= partial;

  // q is added before the sign is known, for the reason that ise_xmldsa_adder gives.
  logic [23:0] folded;
  (* keep *) logic [22:0] raised;
  assign folded = fold({32{op.red}} & rs1_i);
  assign raised = folded[22:0] + Q;

  logic [22:0] rounded;
  assign rounded = (folded[23] ? raised : folded[22:0])
                 | 23'(high_bits({23{op.high16 | op.high44}} & rs1_i[22:0], op.high44));
  assign result_o = {32{en_i & second}} & {{8{partial[23]}}, partial[23:0]}
                  | {32{en_i}} & 32'(rounded);

  logic unused;
  assign unused = ^{rs2_i[31:24], reduced.sum[40:25], reduced.carry[40:25]};
endmodule
