// Zkne on RV32: aes32esi and aes32esmi, in one cycle each.
module ise_zkne (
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
  // Multiplication by x in GF(2^8), FIPS 197 section 4.2.
  function automatic logic [7:0] xtime(logic [7:0] b);
    return {b[6:0], 1'b0} ^ (b[7] ? 8'h1b : 8'h00);
  endfunction

  // The S-box of FIPS 197 section 5.1.1, worked out at elaboration. x + 1 generates the field,
  // so the inverse of its n-th power is its (255 - n)-th.
  function automatic logic [255:0][7:0] sbox_table();
    logic [255:0][7:0] power, entries;
    logic [7:0] b;
    power[0] = 8'h01;
    for (int n = 1; n < 256; n++) power[n] = xtime(power[n-1]) ^ power[n-1];
    entries[0] = 8'h63;
    for (int n = 0; n < 255; n++) begin
      b = power[255-n];
      entries[power[n]] = b ^ {b[6:0], b[7]} ^ {b[5:0], b[7:6]} ^ {b[4:0], b[7:5]}
                            ^ {b[3:0], b[7:4]} ^ 8'h63;
    end
    return entries;
  endfunction

  localparam logic [255:0][7:0] Sbox = sbox_table();

  function automatic logic [31:0] column(logic [7:0] b, logic mix, logic [1:0] row);
    logic [ 7:0] s;
    logic [31:0] word;
    s    = Sbox[b];
    word = mix ? {xtime(s) ^ s, s, s, xtime(s)} : {24'b0, s};
    unique case (row)
      2'd0: return word;
      2'd1: return {word[23:0], word[31:24]};
      2'd2: return {word[15:0], word[31:16]};
      2'd3: return {word[7:0], word[31:8]};
    endcase
  endfunction

  // Decode.
  assign claim_o = instr_i ==? 32'b??100?1_?????_?????_000_?????_0110011;
  assign done_o  = en_i & claim_o;

  // Isolate the operands, so that nothing below toggles while another instruction runs.
  logic        mix;
  logic [ 1:0] row;
  logic [31:0] rs1, rs2;
  assign mix = done_o & instr_i[26];
  assign row = done_o ? instr_i[31:30] : '0;
  assign rs1 = done_o ? rs1_i : '0;
  assign rs2 = done_o ? rs2_i : '0;

  // Compute. The `if` also spares the simulator an idle unit's logic.
  always_comb begin
    result_o = '0;
    if (done_o) result_o = rs1 ^ column(rs2[8*row+:8], mix, row);
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
