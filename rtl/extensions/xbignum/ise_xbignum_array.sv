// sum_o + carry_o + carry_in_o = base_i + x_i * y_i, or base_i + addend_i +- x_i, modulo 2^Width.
//
// y_i is recoded into the digits -1, 0, 1 and 2 of radix 4. Unlike Booth's, they need a carry from
// digit to digit, which keeps pace with the rows of adders. But a bit of a multiple takes only two
// gates, which `keep` holds the mapping to.
module ise_xbignum_array #(
  parameter int Width = 69
) (
  input  logic [Width-1:0] base_i,
  input  logic [     31:0] x_i,
  input  logic [     32:0] y_i,
  input  logic             add_i,       // with either, y_i is zero
  input  logic             subtract_i,
  input  logic [     31:0] addend_i,    // zero with neither
  output logic [Width-1:0] sum_o,
  output logic [Width-1:0] carry_o,
  output logic             carry_in_o
);
  // The digits' multiples of x_i. A negative one is the complement, and lacks a 1.
  logic [16:0] one, two;
  logic [15:0] minus;
  logic [32:0] multiple[17];
  (* keep *) logic [15:0][31:0] not_single;

  always_comb begin
    logic carry;
    carry = 1'b0;
    for (int k = 0; k < 16; k++) begin
      logic odd;
      odd      = y_i[2*k] ^ carry;
      one[k]   = odd & !y_i[2*k+1] | k == 0 & add_i;
      minus[k] = odd & y_i[2*k+1] | k == 0 & subtract_i;
      two[k]   = !odd & (y_i[2*k+1] ^ carry);
      carry    = y_i[2*k+1] & (y_i[2*k] | carry);

      not_single[k] = ~({32{one[k]}} & x_i | {32{minus[k]}} & ~x_i);
      multiple[k]   = {minus[k], ~not_single[k]} | {33{two[k]}} & {x_i, 1'b0};
    end
    {two[16], one[16]} = 2'(y_i[32]) + 2'(carry);
    multiple[16] = {33{one[16]}} & {1'b0, x_i} | {33{two[16]}} & {x_i, 1'b0};
  end

  // The addend takes the place of the second multiple, which starts two bits too high for it.
  logic [2:0] lowest;
  assign lowest = 3'(multiple[0][1:0]) + 3'(addend_i[1:0]);

  // In place of sign extension, a multiple has its sign inverted and a 1 above that. The first and
  // the last multiple make up for the sum of those constants.
  for (genvar k = 0; k <= 16; k++) begin : g_row
    logic [Width-1:0] sum_n, carry;
    logic unused;
    assign unused = ^carry;  // its bits above the next row, which are zero
    if (k == 0) begin : g_first
      assign sum_n = ~base_i;
      assign carry = Width'({!minus[0], minus[0], minus[0], multiple[0][32:2], lowest[1:0]});
    end else begin : g_later
      localparam int Bits = k < 16 ? 35 : Width - 32;
      logic [Bits-1:0] term, row_sum_n, row_carry;
      logic lacking;
      if (k < 16) begin : g_signed
        assign term    = {1'b1, !minus[k], multiple[k] | (k == 1 ? 33'(addend_i[31:2]) : '0)};
        assign lacking = minus[k] | k == 1 & lowest[2];
      end else begin : g_last
        assign term    = {{Bits - 33{1'b1}}, multiple[k]};
        assign lacking = 1'b0;
      end
      ise_xbignum_row #(.Bits(Bits)) u_row (
        .a_i    (term),
        .b_i    (g_row[k-1].carry[2*k+:Bits]),
        .c_ni   (g_row[k-1].sum_n[2*k+:Bits]),
        .sum_no (row_sum_n),
        .carry_o(row_carry)
      );
      always_comb begin
        sum_n            = g_row[k-1].sum_n;
        sum_n[2*k+:Bits] = row_sum_n;
        carry            = Width'({row_carry, lacking, g_row[k-1].carry[2*k-1:0]});
      end
    end
  end

  assign sum_o      = ~g_row[16].sum_n;
  assign carry_o    = g_row[16].carry;
  assign carry_in_o = minus[0];
endmodule
