// The units that overlap instructions or keep state, behind one port. Only a core that writes
// results back out of order has this port, beside that of ise_units.sv.
//
// The rules of ise_units.sv hold, with these additions. A unit is put here if it has `settled_i`.
//
// - With done_o, a unit may raise deferred_o in place of a result. It is then free for another
//   instruction, and gives the result on deferred_result_o in the next cycle. That is otherwise
//   zero, and depends on no input.
// - An instruction may be flushed, and run again, unless settled_i is high. So a unit changes what
//   later instructions can see only then, and holds done_o back until then. If the instruction is
//   flushed meanwhile, en_i falls.
module ise_pipelined_units #(
  parameter int unsigned Xlen = 64
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            en_i,
  input  logic            settled_i,  // every instruction before this one has retired
  input  logic [    31:0] instr_i,
  input  logic [Xlen-1:0] rs1_i,
  input  logic [Xlen-1:0] rs2_i,
  output logic            claim_o,
  output logic            done_o,
  output logic [Xlen-1:0] result_o,
  output logic            deferred_o,
  output logic [Xlen-1:0] deferred_result_o
);
  logic [`ISE_PIPELINED_UNIT_COUNT-1:0] claim, done, deferred;
  logic [Xlen-1:0] result[`ISE_PIPELINED_UNIT_COUNT], deferred_result[`ISE_PIPELINED_UNIT_COUNT];

  `define ISE_PIPELINED_UNIT(module_and_parameters, instance_name, index) \
    module_and_parameters instance_name (                                 \
      .claim_o          (claim[index]),                                   \
      .done_o           (done[index]),                                    \
      .result_o         (result[index]),                                  \
      .deferred_o       (deferred[index]),                                \
      .deferred_result_o(deferred_result[index]),                         \
      .*                                                                  \
    );

  // The build writes one `ISE_PIPELINED_UNIT line for each unit.
  `include "ise_pipelined_unit_list.svh"

  assign claim_o    = en_i & |claim;
  assign done_o     = |done;
  assign deferred_o = |deferred;

  always_comb begin
    result_o = '0;
    foreach (result[i]) result_o |= result[i];
  end

  always_comb begin
    deferred_result_o = '0;
    foreach (deferred_result[i]) deferred_result_o |= deferred_result[i];
  end
endmodule
