// ../ise_shapes.sv for the units that a run has loaded.
module ise_shapes (
  input  logic [31:0] instr_i,
  input  logic        rejected_i,
  output logic        third_source_o,
  output logic        reads_destination_o,
  output logic        pair_o
);
  logic [2:0] shape;

  always_comb begin
    shape = '0;
    if (rejected_i) shape = $c3("({ CData units_shape(IData); units_shape(", instr_i, "); })");
  end

  assign {pair_o, reads_destination_o, third_source_o} = shape;
endmodule
