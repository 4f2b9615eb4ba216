// The port of ../ise_units.sv, over units that are Verilated apart and loaded at run time.
//
// So one model of the core serves every set, an idle unit costs no simulation time, and a new unit
// needs no new model. units.h is the other side of these calls.
module ise_units #(
  parameter int unsigned Xlen = 32
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            en_i,
  input  logic [    31:0] instr_i,
  input  logic [Xlen-1:0] rs1_i,
  input  logic [Xlen-1:0] rs2_i,
`ifdef ISE_WIDE
  input  logic [Xlen-1:0] rs3_i,
  input  logic [Xlen-1:0] rs3_high_i,
  output logic [Xlen-1:0] result_high_o,
`endif
  output logic            claim_o,
  output logic            done_o,
  output logic [Xlen-1:0] result_o
);
  // Returns whether a unit's state may change in the next cycle too.
  import "DPI-C" function bit units_clock(
    input bit en, input int instr, input longint rs1, input longint rs2, input longint rs3
  );

  // Only 32-bit cores have a wide port, so a pair is one number.
  logic [63:0] status, result;
`ifdef ISE_WIDE
  `define ISE_RS3 {rs3_high_i, rs3_i}
  assign {result_high_o, result_o} = result;
`else
  `define ISE_RS3 64'd0
  assign result_o = Xlen'(result);
`endif

  logic [62:0] claim;
  logic awake_q, phase_q;

  // Not through DPI: Verilator keeps every variable of a function that makes such a call in memory,
  // and this one holds most of the core. `phase_q` only makes it ask again after the units were
  // clocked, and `result` only puts the second call after the first.
  always_comb begin
    {status, result} = '0;
    if (en_i) begin
      result = $c64("({ QData units_offer(IData, QData, QData, QData, bool); units_offer(",
                    instr_i, ",", rs1_i, ",", rs2_i, ",", `ISE_RS3, ",", phase_q, "); })");
      status = $c64("({ QData units_status(QData); units_status(", result, "); })");
    end
  end
  assign {claim, done_o} = status;
  assign claim_o = |claim;

  /* verilator lint_off SYNCASYNCNET */
  always_ff @(posedge clk_i) begin
    if (!rst_ni) {awake_q, phase_q} <= '0;
    else if (en_i | awake_q) begin
      awake_q <= units_clock(en_i, instr_i, 64'(rs1_i), 64'(rs2_i), `ISE_RS3);
      phase_q <= ~phase_q;
    end
  end
  /* verilator lint_on SYNCASYNCNET */
endmodule
