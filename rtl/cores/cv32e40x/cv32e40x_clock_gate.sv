// CV32E40X expects the technology library to supply the gate that stops its clock after `wfi`.
//
// This one never does. The core's controller waits for an interrupt all the same, a second clock
// would slow the simulator, and synthesis gates each register itself.
/* verilator lint_off UNUSED */
module cv32e40x_clock_gate #(
  parameter int LIB = 0
) (
  input  logic clk_i,
  input  logic en_i,
  input  logic scan_cg_en_i,
  output logic clk_o
);
  assign clk_o = clk_i;
endmodule
/* verilator lint_on UNUSED */
