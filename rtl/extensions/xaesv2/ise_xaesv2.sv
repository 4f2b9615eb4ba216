// AES variant V2 (Marshall et al., 2020): SubBytes or MixColumns of bytes from two columns, picked
// so that the two steps together also shift the rows.
module ise_xaesv2 #(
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
  // Decode. funct7 is odd for the inverse.
  logic ours, sub, mix;
  assign ours    = instr_i ==? 32'b???????_?????_?????_111_?????_0001011;
  assign sub     = ours && (instr_i[31:25] == 7'd8 || Decrypt[0] && instr_i[31:25] == 7'd7);
  assign mix     = ours && (instr_i[31:25] == 7'd6 || Decrypt[0] && instr_i[31:25] == 7'd5);
  assign claim_o = sub | mix;

  ise_aes_pkg::column_t a, b;
  assign {a, b} = {rs1_i, rs2_i};

  ise_aes_word #(.Decrypt(Decrypt[0]), .SerialSub(Small[0]), .SerialMix(Small[0])) u_word (
    .clk_i,
    .rst_ni,
    .sub_i    (en_i & sub),
    .mix_i    (en_i & mix),
    .inverse_i(en_i & claim_o & instr_i[25]),
    .bytes_i  ({b[3], a[2], b[1], a[0]}),
    .columns_i({a[1:0], b[3:2], b[3:2], a[1:0]}),
    .done_o,
    .result_o
  );

  logic unused;
  assign unused = ^{a[3], b[0]};
endmodule
