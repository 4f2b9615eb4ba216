// XKeccak: a sponge on Keccak-p[1600] (FIPS 202, sections 3 and 4). xkeccak.h has the instructions.
//
// Every access turns its lane once, so at an odd position that lane has its high word in front.
// Whatever leaves such a position turns the lane home in its first cycle.
//
// A permutation is then 25 passes of two cycles. Pass p has chi and iota of round p - 1, and theta,
// rho and pi of round p. Twelve rounds start at pass 12.
module ise_xkeccak
  import ise_keccak_pkg::*;
(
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
  // One-hot, or zero for any other instruction.
  typedef struct packed {logic init, seek, absorb, squeeze, tell, run;} op_t;

  function automatic op_t decode(logic [31:0] instr);
    op_t op;
    op.init    = instr ==? 32'b0000000_00000_?????_000_00000_1011011;
    op.seek    = instr ==? 32'b0000001_00000_?????_000_00000_1011011;
    op.absorb  = instr ==? 32'b0000010_00000_?????_000_00000_1011011;
    op.squeeze = instr ==? 32'b0000011_00000_00000_000_?????_1011011;
    op.tell    = instr ==? 32'b0000100_00000_00000_000_?????_1011011;
    op.run     = instr ==? 32'b0000101_00000_00000_000_00000_1011011;
    return op;
  endfunction

  op_t op;
  assign op      = {$bits(op) {en_i}} & decode(instr_i);
  assign claim_o = |op;

  logic [5:0] position_q;  // in words
  logic [4:0] rate_q;      // in lanes
  logic       twelve_q;
  // The multiplexers of the state hang on these alone, and so never wait for the decoder.
  logic [4:0] pass_q;
  logic permuting_q, second_q, chi_q, clear_q;

  logic used_up, accesses, starts, loads_mode, ends_mode, advances, last_pass, ends_permutation;
  assign used_up          = rate_q != '0 && position_q == {rate_q, 1'b0};
  assign accesses         = (op.absorb | op.squeeze) & !permuting_q & !used_up;
  assign starts           = ((op.absorb | op.squeeze) & used_up | op.run) & !permuting_q;
  assign loads_mode       = (op.init | op.seek) & !second_q;
  assign ends_mode        = (op.init | op.seek) & second_q;
  assign advances         = accesses | ends_mode & rs1_i[2];
  assign last_pass        = &pass_q[4:3];
  assign ends_permutation = permuting_q & last_pass & second_q;
  assign done_o           = accesses | ends_mode | op.tell | op.run & ends_permutation;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {position_q, rate_q, twelve_q} <= '0;
      {pass_q, permuting_q, second_q, chi_q, clear_q} <= '0;
    end else if (claim_o) begin
      if (loads_mode) {twelve_q, rate_q, position_q} <= {rs1_i[16:11], rs1_i[7:3], 1'b0};
      else if (starts) position_q <= '0;
      else if (advances) position_q <= position_q + 6'd1;

      if (starts) pass_q <= twelve_q ? 5'd12 : 5'd0;
      else if (permuting_q && second_q) {pass_q, chi_q} <= {pass_q + 5'd1, !last_pass};

      permuting_q <= starts | permuting_q & !ends_permutation;
      second_q    <= loads_mode | permuting_q & !second_q;
      clear_q     <= loads_mode & op.init;
    end
  end

  word_t front;
  ise_keccak_state u_state (
    .clk_i,
    .all_i     (permuting_q | clear_q),
    .one_i     (advances | (loads_mode | starts) & position_q[0]),
    .lane_i    (position_q[5:1]),
    .high_i    (second_q),
    .chi_i     (chi_q),
    .iota_i    ({7{chi_q}} & Iota[pass_q]),
    .theta_i   (permuting_q & !last_pass),
    .rho_pi_i  (permuting_q & !last_pass & second_q),
    .clear_i   (clear_q),
    .absorbed_i({32{accesses & op.absorb}} & rs1_i),
    .read_i    (accesses & op.squeeze),
    .front_o   (front)
  );

  assign result_o = front | {32{op.tell}} & {15'b0, twelve_q, rate_q, 3'b0, position_q, 2'b0};

  logic unused;
  assign unused = ^rs2_i;
endmodule
