// a + b, with the upper half added for both carries from the lower. Without `keep`, mapping for area
// turns that back into one long ripple, and XMlDsa would lengthen Ibex's longest path.
module ise_xmldsa_adder #(
  parameter int WIDTH = 2
) (
  input  logic [WIDTH-1:0] a_i,
  input  logic [WIDTH-1:0] b_i,
  output logic [WIDTH-1:0] sum_o
);
  localparam int HALF = WIDTH / 2;

  logic [HALF:0] lower;
  (* keep *) logic [WIDTH-1:HALF] upper, upper_carried;
  assign lower         = {1'b0, a_i[HALF-1:0]} + {1'b0, b_i[HALF-1:0]};
  assign upper         = a_i[WIDTH-1:HALF] + b_i[WIDTH-1:HALF];
  assign upper_carried = upper + 1'b1;
  assign sum_o         = {lower[HALF] ? upper_carried : upper, lower[HALF-1:0]};
endmodule
