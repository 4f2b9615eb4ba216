// The units of a chip behind one port, as synthesis and waveforms see them.
//
// While its en_i is high, a unit raises claim_o for its own encodings and executes them. It raises
// done_o in the last cycle, with result_o valid. At all other times its done_o and result_o are
// zero, so that the units' outputs can be ORed. While en_i is low, it ignores its other inputs.
//
// A wide unit has those of the ports under ISE_WIDE that its instructions need, by the same rules.
module ise_units #(
  parameter int unsigned Xlen = 32
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            en_i,     // instr_i is executing, and the core's own decoder rejects it
  input  logic [    31:0] instr_i,
  input  logic [Xlen-1:0] rs1_i,
  input  logic [Xlen-1:0] rs2_i,
`ifdef ISE_WIDE
  /* verilator lint_off UNUSEDSIGNAL */
  input  logic [Xlen-1:0] rs3_i,          // the third source, or the destination as it was
  input  logic [Xlen-1:0] rs3_high_i,     // the high word of a pair as it was
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [Xlen-1:0] result_high_o,  // of a pair
`endif
  output logic            claim_o,
  output logic            done_o,
  output logic [Xlen-1:0] result_o
);
  logic [`ISE_UNIT_COUNT-1:0] claim, done;
  logic [Xlen-1:0] result[`ISE_UNIT_COUNT];

  `define ISE_UNIT(module_and_parameters, instance_name, index) \
    module_and_parameters instance_name (                       \
      .clk_i,                                                   \
      .rst_ni,                                                  \
      .en_i,                                                    \
      .instr_i,                                                 \
      .rs1_i,                                                   \
      .rs2_i,                                                   \
      .claim_o (claim[index]),                                  \
      .done_o  (done[index]),                                   \
      .result_o(result[index])                                  \
    );

`ifdef ISE_WIDE
  logic [Xlen-1:0] high[`ISE_UNIT_COUNT];

  `define ISE_UNIT_OF_WIDE_CHIP(module_and_parameters, instance_name, index) \
    assign high[index] = '0;                                                 \
    module_and_parameters instance_name (                                    \
      .claim_o (claim[index]),                                               \
      .done_o  (done[index]),                                                \
      .result_o(result[index]),                                              \
      .*                                                                     \
    );

  `define ISE_PAIR_UNIT(module_and_parameters, instance_name, index) \
    module_and_parameters instance_name (                            \
      .claim_o      (claim[index]),                                  \
      .done_o       (done[index]),                                   \
      .result_o     (result[index]),                                 \
      .result_high_o(high[index]),                                   \
      .*                                                             \
    );

  always_comb begin
    result_high_o = '0;
    for (int i = 0; i < `ISE_UNIT_COUNT; i++) result_high_o |= high[i];
  end
`endif

  // The build writes a line with one of these macros for each unit.
  `include "ise_unit_list.svh"

  assign claim_o = en_i & |claim;
  assign done_o  = |done;

  always_comb begin
    result_o = '0;
    for (int i = 0; i < `ISE_UNIT_COUNT; i++) result_o |= result[i];
  end
endmodule
