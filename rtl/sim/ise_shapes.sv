// Tells a wide port which further registers an instruction uses, as the manifests declare them.
module ise_shapes (
  input  logic [31:0] instr_i,
  // The core's own decoder rejects instr_i. Only loaded/ise_shapes.sv has a use for this.
  /* verilator lint_off UNUSEDSIGNAL */
  input  logic        rejected_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic        third_source_o,
  output logic        reads_destination_o,
  output logic        pair_o
);
  logic [2:0] shape;

  `define ISE_SHAPE(mask, match, bits) if ((instr_i & mask) == match) shape |= bits;

  always_comb begin
    shape = '0;
    // The build writes one `ISE_SHAPE line for each instruction that has one of the three.
    `include "ise_shape_list.svh"
  end

  assign {pair_o, reads_destination_o, third_source_o} = shape;
endmodule
