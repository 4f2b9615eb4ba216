// The units of a chip behind one port, as synthesis and waveforms see them.
//
// While its en_i is high, a unit raises claim_o for its own encodings and executes them. It raises
// done_o in the last cycle, with result_o valid. At all other times its done_o and result_o are
// zero, so that the units' outputs can be ORed. While en_i is low, it ignores its other inputs.
module ise_units #(
  parameter int unsigned Xlen = 32
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            en_i,     // instr_i is executing, and the core's own decoder rejects it
  input  logic [    31:0] instr_i,
  input  logic [Xlen-1:0] rs1_i,
  input  logic [Xlen-1:0] rs2_i,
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

  // The build writes one `ISE_UNIT line for each unit.
  `include "ise_unit_list.svh"

  assign claim_o = en_i & |claim;
  assign done_o  = |done;

  always_comb begin
    result_o = '0;
    for (int i = 0; i < `ISE_UNIT_COUNT; i++) result_o |= result[i];
  end
endmodule
