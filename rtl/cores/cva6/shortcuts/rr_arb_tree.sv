// In place of the package's `rr_arb_tree`, which carries its data through every level of a tree.
// This finds the winner's index first. CVA6 uses only the fair form, or a fixed priority of zero.
module rr_arb_tree #(
  parameter int unsigned NumIn     = 64,
  parameter int unsigned DataWidth = 32,
  parameter type         DataType  = logic [DataWidth-1:0],
  parameter bit          ExtPrio   = 1'b0,
  parameter bit          AxiVldRdy = 1'b0,
  parameter bit          LockIn    = 1'b0,
  localparam int         Levels    = $clog2(NumIn)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 flush_i,
  input  logic    [Levels-1:0] rr_i,
  input  logic    [ NumIn-1:0] req_i,
  output logic    [ NumIn-1:0] gnt_o,
  input  DataType [ NumIn-1:0] data_i,
  output logic                 req_o,
  input  logic                 gnt_i,
  output DataType              data_o,
  output logic    [Levels-1:0] idx_o
);
  typedef logic [Levels-1:0] index_t;

  // From the root, go right if nothing on the left asks, or if something on the right does and
  // that level's bit of `favoured` is set.
  function automatic index_t descend(logic [31:0] asking, index_t favoured);
    index_t index;
    index = '0;
    for (int level = Levels - 1; level >= 0; level--) begin
      logic [31:0] half;
      half = (32'd1 << 2 ** level) - 1;
      if ((asking & half) == 0 || favoured[level] && (asking >> 2 ** level & half) != 0) begin
        index |= index_t'(2 ** level);
        asking >>= 2 ** level;
      end
    end
    // A last leaf without a sibling is taken as it is.
    return 32'(index) >= NumIn ? index & ~index_t'(1) : index;
  endfunction

  logic [NumIn-1:0] asking, asking_q, later;
  logic locked_q;
  index_t favoured_q;

  assign asking = LockIn && locked_q ? asking_q : req_i;
  assign req_o  = asking != '0;
  assign idx_o  = descend(32'(asking), ExtPrio ? rr_i : favoured_q);
  assign gnt_o  = NumIn'(gnt_i) << idx_o & (AxiVldRdy ? '1 : asking);
  assign data_o = 32'(idx_o) < NumIn ? data_i[idx_o] : DataType'(0);

  // After a grant, the next one that asks is favoured.
  assign later = asking & ~NumIn'(1) << favoured_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {locked_q, asking_q, favoured_q} <= '0;
    end else if (flush_i) begin
      {locked_q, asking_q, favoured_q} <= '0;
    end else begin
      locked_q <= req_o & ~gnt_i;
      asking_q <= asking;
      if (gnt_i && req_o) favoured_q <= descend(later != '0 ? 32'(later) : 32'(asking), '0);
    end
  end
endmodule
