// A row of full adders, 3 numbers to 2. One input and the sum are inverted, so that each adder is
// two NAND and three OR-AND-invert gates, and rows follow each other with no inverter between them.
// Without `keep`, mapping for area loses that form and takes a third more.
module ise_xbignum_row #(
  parameter int Bits = 35
) (
  input  logic [Bits-1:0] a_i,
  input  logic [Bits-1:0] b_i,
  input  logic [Bits-1:0] c_ni,
  output logic [Bits-1:0] sum_no,
  output logic [Bits-1:0] carry_o   // of twice the weight
);
  logic [Bits-1:0] equal;
  (* keep *) logic [Bits-1:0] not_both, odd_or_c;
  assign not_both = ~(a_i & b_i);
  assign equal    = ~((a_i | b_i) & not_both);
  assign odd_or_c = ~(equal & c_ni);
  assign sum_no   = ~((equal | c_ni) & odd_or_c);
  assign carry_o  = ~((equal | c_ni) & not_both);
endmodule
