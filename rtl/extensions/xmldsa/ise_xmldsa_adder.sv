// a + b, in blocks that are each added for both carries from below. Without `keep`, mapping for area
// turns that back into one long ripple, and XMlDsa would lengthen Ibex's longest path.
module ise_xmldsa_adder #(
  parameter int BLOCKS = 1,
  parameter int BLOCK  = 1
) (
  input  logic [BLOCKS-1:0][BLOCK-1:0] a_i,
  input  logic [BLOCKS-1:0][BLOCK-1:0] b_i,
  output logic [BLOCKS-1:0][BLOCK-1:0] sum_o,
  output logic                         carry_o
);
  (* keep *) logic [BLOCKS-1:0][BLOCK:0] plain, carried;

  always_comb begin
    carry_o = 1'b0;
    for (int i = 0; i < BLOCKS; i++) begin
      plain[i]   = {1'b0, a_i[i]} + {1'b0, b_i[i]};
      carried[i] = i == 0 ? '0 : plain[i] + 1'b1;
      sum_o[i]   = carry_o ? carried[i][BLOCK-1:0] : plain[i][BLOCK-1:0];
      carry_o    = plain[i][BLOCK] | carry_o & carried[i][BLOCK];
    end
  end
endmodule
