// a + b + carry. The low word's bits arrive one after another, so its carry ripples. The others
// arrive together, and the carry skips them in blocks. Without `keep`, mapping for area turns the
// blocks back into one ripple, which would lengthen Ibex's longest path.
module ise_xbignum_adder #(
  parameter int Width = 69
) (
  input  logic [Width-1:0] a_i,
  input  logic [Width-1:0] b_i,
  input  logic             carry_i,
  output logic [Width-1:0] sum_o
);
  localparam int Low = 28, Bits = 6, Blocks = (Width - Low - 1) / Bits, Rest = Low + Blocks * Bits;

  (* keep *) logic [Blocks-1:0] generates, propagates;

  always_comb begin
    logic carry;
    {carry, sum_o[Low-1:0]} = {1'b0, a_i[Low-1:0]} + {1'b0, b_i[Low-1:0]} + (Low + 1)'(carry_i);
    for (int i = 0; i < Blocks; i++) begin
      logic [Bits-1:0] a, b;
      a = a_i[Low+Bits*i+:Bits];
      b = b_i[Low+Bits*i+:Bits];
      generates[i]  = a > ~b;
      propagates[i] = &(a ^ b);
      sum_o[Low+Bits*i+:Bits] = a + b + Bits'(carry);
      carry = generates[i] | propagates[i] & carry;
    end
    sum_o[Width-1:Rest] = a_i[Width-1:Rest] + b_i[Width-1:Rest] + (Width - Rest)'(carry);
  end
endmodule
