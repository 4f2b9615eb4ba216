// The datapath of the AES variants V1, V2 and V5 (Marshall et al., 2020), which differ only in the
// bytes that they give it: SubBytes of four bytes, or four bytes of MixColumns.
//
// A serial operation takes four cycles, a byte each, and its operands must be steady meanwhile.
module ise_aes_word
  import ise_aes_pkg::*;
#(
  parameter bit Decrypt   = 1,
  parameter bit SerialSub = 0,  // one S-box in place of four
  parameter bit SerialMix = 0   // one row of MixColumns in place of four
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          sub_i,      // at most one of sub_i and mix_i is high
  input  logic          mix_i,
  input  logic          inverse_i,  // low unless one of them is
  input  column_t       bytes_i,    // to substitute
  input  column_t [1:0] columns_i,  // each gives rows 0 and 1 of its mix to a half of the result
  output logic          done_o,
  output column_t       result_o
);
  function automatic column_t swap_even(column_t c);
    return {c[3], c[0], c[1], c[2]};
  endfunction

  logic inverse, serial, last;
  logic [1:0] step_q;
  logic [3:0] sub_step, mix_step;  // one-hot, or zero to isolate the operands
  assign inverse  = Decrypt & inverse_i;
  assign serial   = SerialSub & sub_i | SerialMix & mix_i;
  assign last     = serial & &step_q;
  assign sub_step = {3'b0, SerialSub & sub_i} << step_q;
  assign mix_step = {3'b0, SerialMix & mix_i} << step_q;
  assign done_o   = last | ~SerialSub & sub_i | ~SerialMix & mix_i;

  // The bytes of a serial operation: this step's, and the three before it.
  logic [7:0] byte_d;
  logic [2:0][7:0] bytes_q;

  // Every term is zero unless its operation is selected.
  column_t whole, column;
  logic [7:0] picked;
  always_comb begin
    {whole, column, picked, byte_d} = '0;
    if (sub_i && SerialSub) begin
      for (int i = 0; i < 4; i++) picked |= {8{sub_step[i]}} & bytes_i[i];
      byte_d = sub_byte(Decrypt, ~inverse, inverse, picked);
    end else if (sub_i) begin
      for (int i = 0; i < 4; i++) begin
        whole[i] = sub_byte(Decrypt, ~inverse, inverse, {8{sub_i}} & bytes_i[i]);
      end
    end

    if (SerialMix) begin
      // Row 1 of a mix is row 0 of the column with rows 0 and 2 swapped, plus the new rows 0 and
      // 1. A swap takes half the multiplexers of a rotation.
      for (int i = 0; i < 4; i++) begin
        column |= {32{mix_step[i]}} & (i % 2 == 0 ? columns_i[i/2] : swap_even(columns_i[i/2]));
      end
      column = before_mix(inverse, column);
      byte_d |= xtime(column[0] ^ column[1]) ^ (step_q[0] ? column[0] : column[1])
              ^ (column[2] ^ column[3]);
    end else begin
      for (int i = 0; i < 4; i++) begin
        column = before_mix(inverse, {32{mix_i}} & columns_i[i/2]);
        whole[i] |= mix_byte(from_row(column, i % 2));
      end
    end
  end
  assign result_o = whole | {32{last}} & {byte_d, bytes_q};

  if (SerialSub || SerialMix) begin : g_serial
    // An instruction that is abandoned starts again from step 0.
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) step_q <= '0;
      else step_q <= serial ? step_q + 2'd1 : '0;
    end

    always_ff @(posedge clk_i) begin
      if (serial) bytes_q <= {byte_d, bytes_q[2:1]};
    end
  end else begin : g_parallel
    logic unused;
    assign unused = clk_i ^ rst_ni;
    assign {step_q, bytes_q} = '0;
  end
endmodule
