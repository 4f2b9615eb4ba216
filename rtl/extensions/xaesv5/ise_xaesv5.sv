// AES variant V5 (Marshall et al., 2020): each register holds a 2 x 2 tile of the state, so two
// registers have two whole rows for ShiftRows and SubBytes, or two whole columns for MixColumns.
module ise_xaesv5 #(
  parameter int Decrypt = 1,  // 0 leaves out the decrypting instructions
  parameter int Small   = 0   // 1 has one S-box and one row of MixColumns, for four cycles each
) (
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
  // Decode. In funct7, bit 0 of a shift is for the high rows, and bit 1 for the inverse. Bit 0 of a
  // mix is for the inverse.
  logic shift, mix, plain, inverse;
  assign shift   = instr_i ==? 32'b00101??_?????_?????_111_?????_0001011
                && (Decrypt[0] || !instr_i[26]);
  assign mix     = instr_i ==? 32'b001100?_?????_?????_111_?????_0001011
                && (Decrypt[0] || !instr_i[25]);
  assign plain   = instr_i ==? 32'b0011010_00000_?????_110_?????_0001011;
  assign inverse = Decrypt[0] & en_i & (shift & instr_i[26] | mix & instr_i[25]);
  assign claim_o = shift | mix | plain;

  // The bytes to substitute. Bytes 0 and 2 are a tile's even row, which ShiftRows moves whole or
  // not at all. The odd row moves by half a tile, so it takes a byte from each operand. Every
  // select is low while another instruction runs.
  ise_aes_pkg::column_t a, b, bytes;
  logic low, high, same;
  assign {a, b} = {rs1_i, rs2_i};
  assign low    = en_i & shift & ~instr_i[25];
  assign high   = en_i & shift & instr_i[25];
  assign same   = en_i & plain;
  always_comb begin
    {bytes[2], bytes[0]} = {16{low | same}} & {a[2], a[0]} | {16{high}} & {b[2], b[0]};
    {bytes[3], bytes[1]} = {16{same}} & {a[3], a[1]}
                         | {16{inverse ? high : low}} & {a[1], b[3]}
                         | {16{inverse ? low : high}} & {b[1], a[3]};
  end

  ise_aes_word #(.Decrypt(Decrypt[0]), .SerialSub(Small[0]), .SerialMix(Small[0])) u_word (
    .clk_i,
    .rst_ni,
    .sub_i    (low | high | same),
    .mix_i    (en_i & mix),
    .inverse_i(inverse),
    .bytes_i  (bytes),
    .columns_i({b[3:2], a[3:2], b[1:0], a[1:0]}),
    .done_o,
    .result_o
  );
endmodule
