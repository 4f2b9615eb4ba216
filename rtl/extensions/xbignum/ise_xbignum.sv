// XBignum: a signed accumulator of 69 bits, which takes a product of two words in every cycle.
// A result is the accumulator's low word from before the instruction, so no path leads from the
// multiplier back into the core.
module ise_xbignum (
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
  localparam int Width = 69;

  // What the accumulator starts from, and the term that is added. The operands are isolated by the
  // opcode alone, since en_i and the full decoder settle later.
  logic ours, stay, next, start, top, mac, mac2, add, sub;
  assign ours                     = instr_i ==? 32'b???????_?????_?????_110_?????_1011011;
  assign {top, start, next, stay} = 4'b1 << instr_i[28:27];
  assign {sub, add, mac2, mac}    = 4'(ours) << instr_i[26:25];

  assign claim_o = en_i && ours && instr_i[31:29] == '0
                && (next || start || instr_i[11:7] == '0) && (!top || instr_i[26:20] == '0);
  assign done_o  = claim_o;

  logic [Width-1:0] acc_q, acc_d, base, sum, carry;
  logic carry_in;
  assign result_o = {32{claim_o && (next || start)}} & acc_q[31:0];
  assign base     = {Width{ours && stay}} & acc_q
                  | {Width{ours && next}} & {{32{acc_q[Width-1]}}, acc_q[Width-1:32]}
                  | {Width{ours && top}} & {rs1_i[Width-65:0], 64'b0};

  ise_xbignum_array #(.Width(Width)) u_array (
    .base_i    (base),
    .x_i       ({32{ours}} & rs2_i),
    .y_i       ({33{mac}} & {1'b0, rs1_i} | {33{mac2}} & {rs1_i, 1'b0}),
    .add_i     (add),
    .subtract_i(sub),
    .addend_i  ({32{add || sub}} & rs1_i),
    .sum_o     (sum),
    .carry_o   (carry),
    .carry_in_o(carry_in)
  );

  ise_xbignum_adder #(.Width(Width)) u_adder (
    .a_i    (sum),
    .b_i    (carry),
    .carry_i(carry_in),
    .sum_o  (acc_d)
  );

  always_ff @(posedge clk_i) if (claim_o) acc_q <= acc_d;

  logic unused;
  assign unused = rst_ni;
endmodule
