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
  logic [63:0] lane_q[Lanes];  // the back word, then the front word
  logic [ 4:0] carry_q;        // the columns' parities in slice 31

  logic [Lanes-1:0] chosen;
  assign chosen = Lanes'(1) << lane_i;

  always_comb begin
    front_o = '0;
    if (read_i) for (int i = 0; i < Lanes; i++) front_o |= {32{chosen[i]}} & lane_q[i][31:0];
  end

  // The outer condition adds no gate. It spares the simulator this logic while the state is still.
  // Every index is an expression of the loops' own variables, which Verilator folds.
  always_ff @(posedge clk_i) begin
    if (all_i || one_i) begin
      logic [63:0] mixed[Lanes], parity[5], turned[Lanes], moved[Lanes];
      logic [4:0] column;

      // Chi and iota. Of the back words only slice 63 is used: theta on slice 0 needs its parities.
      for (int i = 0; i < Lanes; i++) begin
        mixed[i] = lane_q[i] ^ {64{chi_i}} & ~lane_q[i/5*5+(i+1)%5] & lane_q[i/5*5+(i+2)%5];
      end
      mixed[0] ^= high_i ? {32'b0, iota_i[6], 31'b0} : {
        iota_i[6], 31'b0, iota_i[5], 15'b0, iota_i[4], 7'b0,
        iota_i[3], 3'b0, iota_i[2], 1'b0, iota_i[1:0]
      };

      // Theta, or the absorbed word in its place.
      column = chosen[4:0] | chosen[9:5] | chosen[14:10] | chosen[19:15] | chosen[24:20];
      for (int x = 0; x < 5; x++) begin
        parity[x] = mixed[x] ^ mixed[x+5] ^ mixed[x+10] ^ mixed[x+15] ^ mixed[x+20];
        if (all_i) carry_q[x] <= parity[x][31];
        if (high_i) parity[x][63] = carry_q[x];
      end
      for (int x = 0; x < 5; x++) begin
        word_t effect;
        effect = parity[(x+4)%5][31:0] ^ {parity[(x+1)%5][30:0], parity[(x+1)%5][63]};
        effect = {32{theta_i}} & effect | {32{column[x]}} & absorbed_i;
        for (int y = 0; y < Lanes; y += 5) begin
          turned[x+y] = {mixed[x+y][31:0] ^ effect, lane_q[x+y][63:32]};
        end
      end

      // Rho, and pi, which takes lane (x, y) to (y, 2x + 3y).
      for (int i = 0; i < Lanes; i++) begin
        moved[i/5+(2*i+i/5*3)%5*5] = turned[i] << Rho[i] | turned[i] >> 7'd64 - 7'(Rho[i]);
      end
      for (int i = 0; i < Lanes; i++) begin
        if (all_i || chosen[i]) begin
          lane_q[i] <= {64{rho_pi_i}} & moved[i] | {64{!rho_pi_i && !clear_i}} & turned[i];
        end
      end
    end
  end
endmodule
