// The constants of Keccak-f[1600], worked out by the algorithms of FIPS 202, section 3.2.
package ise_keccak_pkg;
  localparam int Lanes = 25;  // lane (x, y) has the index x + 5y
  localparam int Rounds = 24;

  typedef logic [31:0] word_t;

  // Algorithm 2: the amount by which rho rotates each lane.
  function automatic logic [Lanes-1:0][5:0] rho_offsets();
    int lane = 1;
    rho_offsets = '0;
    for (int t = 0; t < Lanes - 1; t++) begin
      rho_offsets[lane] = 6'((t + 1) * (t + 2) / 2);
      lane = lane / 5 + (2 * lane + lane / 5 * 3) % 5 * 5;  // (x, y) becomes (y, 2x + 3y)
    end
  endfunction

  // Algorithms 5 and 6. Entry r + 1 is for round r, and its bit j is the constant's bit 2^j - 1.
  function automatic logic [31:0][6:0] iota_bits();
    logic [7:0] lfsr = 8'd1;
    iota_bits = '0;
    for (int r = 0; r < Rounds; r++) begin
      for (int j = 0; j < 7; j++) begin
        iota_bits[r+1][j] = lfsr[0];
        lfsr = lfsr << 1 ^ {8{lfsr[7]}} & 8'h71;
      end
    end
  endfunction

  localparam logic [Lanes-1:0][5:0] Rho = rho_offsets();
  localparam logic [31:0][6:0] Iota = iota_bits();
endpackage
