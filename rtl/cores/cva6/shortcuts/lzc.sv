// In place of the package's `lzc`, a tree whose nodes are bits of one vector, which Verilator has to
// evaluate again and again. It counts the trailing zeros, or with MODE the leading.
module lzc #(
  parameter int unsigned WIDTH     = 2,
  parameter bit          MODE      = 1'b0,
  parameter int unsigned CNT_WIDTH = cf_math_pkg::idx_width(WIDTH)
) (
  input  logic [    WIDTH-1:0] in_i,
  output logic [CNT_WIDTH-1:0] cnt_o,
  output logic                 empty_o
);
  // What the tree gives for no bits at all: its last leaf, which is 0 where it has spare ones.
  localparam int unsigned None = WIDTH == 1 ? 1 : WIDTH + 1 >= 2 ** CNT_WIDTH ? WIDTH - 1 : 0;

  assign empty_o = in_i == '0;

  always_comb begin
    if (empty_o) cnt_o = CNT_WIDTH'(None);
    else if (MODE) cnt_o = CNT_WIDTH'(WIDTH - $clog2({1'b0, in_i} + 1'b1));
    else cnt_o = CNT_WIDTH'($c32("__builtin_ctzll(", in_i, ")"));
  end
endmodule
