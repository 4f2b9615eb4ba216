// The extension port, included into ibex_id_stage by the edits in core.toml.
//
// A unit is offered only what Ibex's decoder rejects, so it cannot change a base instruction,
// and whatever no unit claims still traps.

logic        base_illegal, base_rf_we, base_ren_a, base_ren_b;
logic        ise_sel, ise_done, stall_ise;
logic [31:0] ise_result;

ise_units u_ise_units (
  .clk_i,
  .rst_ni,
  .en_i    (instr_executing & base_illegal & ~illegal_c_insn_i),
  .instr_i (instr_rdata_i),
  .rs1_i   (rf_rdata_a_fwd),
  .rs2_i   (rf_rdata_b_fwd),
  .claim_o (ise_sel),
  .done_o  (ise_done),
  .result_o(ise_result)
);

assign stall_ise        = ise_sel & ~ise_done;
assign illegal_insn_dec = base_illegal & ~ise_sel;
assign rf_we_dec        = base_rf_we | (ise_sel & ise_done);
assign rf_ren_a_dec     = base_ren_a | ise_sel;
assign rf_ren_b_dec     = base_ren_b | ise_sel;
