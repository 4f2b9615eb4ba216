// Keccak's 1,600 bits, with the logic of half a round: 32 of the 64 slices.
//
// A lane is a ring of two words. When it turns, the back word moves to the front, and the front
// word moves to the back through chi, iota and theta, each of which can be switched off. Two turns
// bring it home, and the second can take it through rho and pi on the way.
//
// Absorbing uses theta's XOR, and clearing closes both inputs of the multiplexer that chooses rho
// and pi. So each flip-flop has that one multiplexer, and only the front words can be read.
module ise_keccak_state
  import ise_keccak_pkg::*;
(
  input  logic             clk_i,
  input  logic             all_i,      // every lane turns
  input  logic             one_i,      // lane_i turns
  input  logic      [ 4:0] lane_i,
  input  logic             high_i,     // the lanes' high words are in front
  input  logic             chi_i,
  input  logic      [ 6:0] iota_i,
  input  logic             theta_i,
  input  logic             rho_pi_i,
  input  logic             clear_i,
  input  word_t            absorbed_i, // zero while every lane turns
  input  logic             read_i,
  output word_t            front_o     // of lane_i, or zero
);
  word_t front_q[Lanes], back_q[Lanes];
  logic [4:0] carry_q;  // the columns' parities in slice 31

  logic [Lanes-1:0] chosen;
  assign chosen = Lanes'(1) << lane_i;

  always_comb begin
    front_o = '0;
    if (read_i) for (int i = 0; i < Lanes; i++) front_o |= {32{chosen[i]}} & front_q[i];
  end

  // The lane `by` places further along the row of lane i.
  function automatic int along(int i, int by);
    return i / 5 * 5 + (i + by) % 5;
  endfunction

  // The outer condition adds no gate. It spares the simulator this logic while the state is still.
  always_ff @(posedge clk_i) begin
    if (all_i || one_i) begin
      word_t word[Lanes], parity[5], effect[5];
      logic [4:0] last_slice, carry, column;

      // Chi and iota. Theta on slice 0 needs the parities of slice 63, so that one is done ahead.
      last_slice = {4'b0, iota_i[6]};
      for (int i = 0; i < Lanes; i++) begin
        word[i] = front_q[i] ^ {32{chi_i}} & ~front_q[along(i, 1)] & front_q[along(i, 2)];
        last_slice[i%5] ^= back_q[i][31] ^ chi_i & ~back_q[along(i, 1)][31] & back_q[along(i, 2)][31];
      end
      word[0] ^= high_i ? {iota_i[6], 31'b0}
          : {iota_i[5], 15'b0, iota_i[4], 7'b0, iota_i[3], 3'b0, iota_i[2], 1'b0, iota_i[1:0]};

      // Theta, or the absorbed word in its place.
      carry  = high_i ? carry_q : last_slice;
      column = chosen[4:0] | chosen[9:5] | chosen[14:10] | chosen[19:15] | chosen[24:20];
      for (int x = 0; x < 5; x++) parity[x] = word[x] ^ word[x+5] ^ word[x+10] ^ word[x+15] ^ word[x+20];
      for (int x = 0; x < 5; x++) begin
        effect[x] = {32{theta_i}} & (parity[along(x, 4)] ^ {parity[along(x, 1)][30:0], carry[along(x, 1)]})
                  | {32{column[x]}} & absorbed_i;
        if (all_i) carry_q[x] <= parity[x][31];
      end
      for (int i = 0; i < Lanes; i++) word[i] ^= effect[i%5];

      // Pi brings lane (x + 3y, x) to (x, y).
      for (int i = 0; i < Lanes; i++) begin
        int from;
        logic [63:0] lane;
        from = (i + i / 5 * 3) % 5 + i % 5 * 5;
        lane = {word[from], back_q[from]};
        lane = {64{rho_pi_i}} & (lane << Rho[from] | lane >> 7'd64 - 7'(Rho[from]))
             | {64{!rho_pi_i && !clear_i}} & {word[i], back_q[i]};
        if (all_i || chosen[i]) {back_q[i], front_q[i]} <= lane;
      end
    end
  end
endmodule
