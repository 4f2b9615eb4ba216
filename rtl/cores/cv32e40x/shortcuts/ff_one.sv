// The lowest set bit, by arithmetic in place of a tree that the simulator evaluates level by level.
/* verilator lint_off DECLFILENAME */
module cv32e40x_ff_one #(
  parameter int LEN = 32
) (
  input  logic [        LEN-1:0] in_i,
  output logic [$clog2(LEN)-1:0] first_one_o,
  output logic                   no_ones_o
);
  assign no_ones_o   = in_i == '0;
  assign first_one_o = $clog2(LEN)'($countones(~in_i & (in_i - 1'b1)) - 32'(no_ones_o));
endmodule
