// Zkne, Zknd or both on RV64, in one cycle each, with eight S-boxes. The state is rs2:rs1, and a
// round instruction gives its first two columns. Both extensions have the key schedule.
module ise_aes64
  import ise_aes_pkg::*;
#(
  parameter int Encrypt = 1,  // Zkne, 0 or 1
  parameter int Decrypt = 1   // Zknd, 0 or 1
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        en_i,
  input  logic [31:0] instr_i,
  input  logic [63:0] rs1_i,
  input  logic [63:0] rs2_i,
  output logic        claim_o,
  output logic        done_o,
  output logic [63:0] result_o
);
  // Rcon of FIPS 197, section 5.2, for round numbers 0 to 9. Number 10 asks for none.
  localparam logic [9:0][7:0] Rcon = 80'h36_1b_80_40_20_10_08_04_02_01;

  // Decode. Bit 26 of a round instruction asks for mixing.
  typedef struct packed {logic encrypt, decrypt, im, ks1, ks2;} operation_t;
  operation_t is, op;
  assign is.encrypt = Encrypt[0] && instr_i ==? 32'b00110?1_?????_?????_000_?????_0110011;
  assign is.decrypt = Decrypt[0] && instr_i ==? 32'b00111?1_?????_?????_000_?????_0110011;
  assign is.im      = Decrypt[0] && instr_i ==? 32'b0011000_00000_?????_001_?????_0010011;
  assign is.ks1     = instr_i ==? 32'b0011000_1????_?????_001_?????_0010011
                   && instr_i[23:20] <= 4'd10;
  assign is.ks2     = instr_i ==? 32'b0111111_?????_?????_000_?????_0110011;
  assign claim_o    = |is;
  assign done_o     = en_i & claim_o;

  // Every select is low while another instruction runs, so that nothing below toggles.
  logic [10:0] number;  // one-hot
  logic mix, no_mix;
  assign op     = {5{en_i}} & is;
  assign number = 11'(op.ks1) << instr_i[23:20];
  assign mix    = (op.encrypt | op.decrypt) & instr_i[26] | op.im;
  assign no_mix = (op.encrypt | op.decrypt) & ~instr_i[26] | op.ks1;

  column_t [3:0] state;
  assign state = {rs2_i, rs1_i};

  // Compute. The `if` only spares the simulator.
  column_t [1:0] bytes, plain, mixed, key;
  column_t word, column;
  logic [7:0] rcon;
  always_comb begin
    {bytes, plain, mixed, key, word, column, rcon, result_o} = '0;
    if (done_o) begin
      // aes64ks1i takes RotWord of rs1's high word, or that word itself, through both columns.
      word = {32{op.ks1 & ~number[10]}} & from_row(state[1], 1) | {32{number[10]}} & state[1];
      for (int i = 0; i < 10; i++) rcon |= {8{number[i]}} & Rcon[i];
      for (int c = 0; c < 2; c++) begin
        for (int r = 0; r < 4; r++) begin
          bytes[c][r] = {8{op.encrypt}} & state[(c+r)%4][r]
                      | {8{op.decrypt}} & state[(c+4-r)%4][r] | word[r];
          plain[c][r] = sub_byte(Decrypt[0], op.encrypt | op.ks1, op.decrypt, bytes[c][r]);
        end
        column = before_mix(op.decrypt | op.im, plain[c] | {32{op.im}} & state[c]);
        for (int r = 0; r < 4; r++) mixed[c][r] = mix_byte(from_row(column, r));
        plain[c][0] ^= rcon;
      end
      key[0]   = {32{op.ks2}} & state[1] ^ {32{op.ks2}} & state[2];
      key[1]   = {32{op.ks2}} & state[3] ^ key[0];
      result_o = {64{no_mix}} & plain | {64{mix}} & mixed | key;
    end
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
