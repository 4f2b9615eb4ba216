// AES variant V1 (Marshall et al., 2020): SubBytes or MixColumns of the column in rs1.
module ise_xaesv1 #(
  parameter int Decrypt = 1,  // 0 leaves out the decrypting instructions
  parameter int Small   = 0   // 1 has one S-box, for four cycles; mixing still takes one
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
  // Decode. Bit 21 asks for the inverse, and bit 20 for mixing.
  logic active;
  assign claim_o = instr_i ==? 32'b0000000_000??_?????_110_?????_0001011
                && (Decrypt[0] || !instr_i[21]);
  assign active  = en_i & claim_o;

  ise_aes_word #(.Decrypt(Decrypt[0]), .SerialSub(Small[0])) u_word (
    .clk_i,
    .rst_ni,
    .sub_i    (active & ~instr_i[20]),
    .mix_i    (active & instr_i[20]),
    .inverse_i(active & instr_i[21]),
    .bytes_i  (rs1_i),
    .columns_i({ise_aes_pkg::from_row(rs1_i, 2), rs1_i}),
    .done_o,
    .result_o
  );

  logic unused;
  assign unused = ^rs2_i;
endmodule
