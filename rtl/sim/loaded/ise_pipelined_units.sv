// The port of ../ise_pipelined_units.sv over loaded units, in the manner of ise_units.sv here.
module ise_pipelined_units #(
  parameter int unsigned Xlen = 64
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            en_i,
  input  logic            settled_i,
  input  logic [    31:0] instr_i,
  input  logic [Xlen-1:0] rs1_i,
  input  logic [Xlen-1:0] rs2_i,
  output logic            claim_o,
  output logic            done_o,
  output logic [Xlen-1:0] result_o,
  output logic            deferred_o,
  output logic [Xlen-1:0] deferred_result_o
);
  import "DPI-C" function longint pipelined_units_offer(
    input bit settled, input int instr, input longint rs1, input longint rs2, input bit phase,
    output bit claim, output bit done, output bit deferred
  );
  import "DPI-C" function bit pipelined_units_clock(
    input bit en, input bit settled, input int instr, input longint rs1, input longint rs2
  );
  import "DPI-C" function longint pipelined_units_deferred_result(input bit phase);

  logic awake_q, phase_q, deferred_q;

  always_comb begin
    {claim_o, done_o, deferred_o, result_o} = '0;
    if (en_i) begin
      result_o = Xlen'(pipelined_units_offer(settled_i, instr_i, 64'(rs1_i), 64'(rs2_i), phase_q,
                                             claim_o, done_o, deferred_o));
    end
  end

  always_comb begin
    deferred_result_o = '0;
    if (deferred_q) deferred_result_o = Xlen'(pipelined_units_deferred_result(phase_q));
  end

  /* verilator lint_off SYNCASYNCNET */
  always_ff @(posedge clk_i) begin
    if (!rst_ni) {awake_q, phase_q, deferred_q} <= '0;
    else if (en_i | awake_q) begin
      awake_q    <= pipelined_units_clock(en_i, settled_i, instr_i, 64'(rs1_i), 64'(rs2_i));
      phase_q    <= ~phase_q;
      deferred_q <= deferred_o;
    end
  end
  /* verilator lint_on SYNCASYNCNET */
endmodule
