// Any of Zkne, Zknd and Zksed on RV32, with one inversion. Each instruction takes one cycle: it
// substitutes a byte of rs2, makes a word of that, rotates it to the byte's row and adds rs1.
module ise_sbox32 #(
  parameter int Encrypt = 1,  // Zkne, 0 or 1
  parameter int Decrypt = 1,  // Zknd, 0 or 1
  parameter int Sm4     = 0   // Zksed, 0 or 1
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
  import ise_aes_pkg::column_t, ise_aes_pkg::xtime;

  // What a byte s in row 0 adds to its column, from row 0 up: s, 0, 0, 0 without mixing;
  // 2s, s, s, 3s with MixColumns; and with InvMixColumns, that plus 12s, 8s, 12s, 8s.
  function automatic column_t aes_word(logic [7:0] s, logic mix, logic inverse);
    logic [7:0] m, m2, m4, m8, m12;
    m   = {8{mix}} & s;
    m2  = xtime(m);
    m4  = xtime({8{inverse}} & m2);
    m8  = xtime(m4);
    m12 = m8 ^ m4;
    return {m2 ^ (m ^ m8), m ^ m12, m ^ m8, (m2 | {8{~mix}} & s) ^ m12};
  endfunction

  // `row` is one-hot, or zero for no byte.
  function automatic logic [7:0] pick(column_t c, logic [3:0] row);
    logic [7:0] b;
    b = '0;
    for (int i = 0; i < 4; i++) b |= {8{row[i]}} & c[i];
    return b;
  endfunction

  if (Encrypt[0] && !Decrypt[0] && !Sm4[0]) begin : g_zkne
    // Alone, Zkne needs no rotator.
    ise_zkne u_zkne (.*);
  end else begin : g_shared
    // Decode. Bit 26 asks for mixing, or for SM4's key schedule.
    logic encrypt, decrypt, sm4;
    assign encrypt = Encrypt[0] && instr_i ==? 32'b??100?1_?????_?????_000_?????_0110011;
    assign decrypt = Decrypt[0] && instr_i ==? 32'b??101?1_?????_?????_000_?????_0110011;
    assign sm4     = Sm4[0] && instr_i ==? 32'b??110?0_?????_?????_000_?????_0110011;
    assign claim_o = encrypt | decrypt | sm4;
    assign done_o  = en_i & claim_o;

    // Every select is low while another instruction runs, so that nothing below toggles.
    ise_sbox_pkg::sbox_select_t select;
    logic [1:0] row;
    logic form;
    assign select      = {3{en_i}} & {encrypt, decrypt, sm4};
    assign {row, form} = {3{done_o}} & {instr_i[31:30], instr_i[26]};

    // Compute. The `if` only spares the simulator.
    logic [7:0] s;
    column_t word;
    always_comb begin
      {s, word, result_o} = '0;
      if (done_o) begin
        s = ise_sbox_pkg::substitute(select, pick(rs2_i, 4'(done_o) << row));
        if (Encrypt[0] | Decrypt[0]) word |= aes_word({8{~select.sm4}} & s, form, select.inverse);
        if (Sm4[0]) word |= ise_sm4_pkg::linear(s, select.sm4 & ~form, select.sm4 & form);
        if (row[0]) word = {word[2:0], word[3]};
        if (row[1]) word = {word[1:0], word[3:2]};
        result_o = {32{done_o}} & rs1_i ^ word;
      end
    end

    logic unused;
    assign unused = clk_i ^ rst_ni;
  end
endmodule
