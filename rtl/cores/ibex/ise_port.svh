// The extension port, included into ibex_id_stage by the edits in core.toml.
//
// A unit is offered only what Ibex's decoder rejects, so it cannot change a base instruction,
// and whatever no unit claims still traps.
//
// core.toml defines ISE_RV32E and ISE_WRITE_BACK with the parameters RV32E and WritebackStage, and the
// build defines ISE_WIDE for a chip with a wide unit. The preprocessor chooses, since even logic that
// folds away moves the mapping, and with it each area.

logic        base_illegal, base_rf_we, base_ren_a, base_ren_b;
logic        ise_sel, ise_done, stall_ise;
logic [31:0] ise_result;

`ifdef ISE_RV32E
  // An instruction that names one of x16 to x31 traps. Only under the opcode OP is the port sure
  // that the field of rs2 is no immediate.
  logic ise_upper_register;
  assign ise_upper_register = instr_rdata_i[11] | instr_rdata_i[19] |
                              instr_rdata_i[24] & (instr_rdata_i[6:0] == OPCODE_OP);
  `define ISE_FOR_UNITS base_illegal & ~illegal_c_insn_i & ~ise_upper_register
`else
  `define ISE_FOR_UNITS base_illegal & ~illegal_c_insn_i
`endif

`ifdef ISE_WRITE_BACK
  // Here `instr_executing` depends on legality and on load hazards, and both on a unit's claim. So
  // the port works out for itself when the instruction may begin, and until then keeps it legal.
  logic ise_offered, ise_reads_rs2, ise_load_hazard, ise_access_pending, ise_waits;

  assign ise_offered        = instr_valid_i & ~instr_fetch_err_i & controller_run & `ISE_FOR_UNITS;
  assign ise_reads_rs2      = instr_rdata_i[6:0] != OPCODE_OP_IMM;
  assign ise_load_hazard    = outstanding_load_wb_i & (rf_waddr_wb_i != '0) &
                              ((rf_waddr_wb_i == rf_raddr_a_o) |
  `ifdef ISE_WIDE
                               (rf_waddr_wb_i == rf_raddr_c_o) |
  `endif
                               (rf_waddr_wb_i == rf_raddr_b_o) & ise_reads_rs2);
  assign ise_access_pending = (outstanding_load_wb_i | outstanding_store_wb_i) & ~lsu_resp_valid_i;
  assign ise_waits          = ise_offered & (ise_load_hazard | ise_access_pending);
  `define ISE_ENABLE ise_offered & ~ise_waits & ~wb_exception
`else
  `define ISE_ENABLE instr_executing & `ISE_FOR_UNITS
`endif

`ifdef ISE_WIDE
  `include "ise_wide_port.svh"
  `define ISE_WRITES ise_writes
`else
  ise_units u_ise_units (
    .clk_i,
    .rst_ni,
    .en_i    (`ISE_ENABLE),
    .instr_i (instr_rdata_i),
    .rs1_i   (rf_rdata_a_fwd),
    .rs2_i   (rf_rdata_b_fwd),
    .claim_o (ise_sel),
    .done_o  (ise_done),
    .result_o(ise_result)
  );
  `define ISE_WRITES (ise_sel & ise_done)
`endif

`ifdef ISE_WRITE_BACK
  assign stall_ise        = ise_sel & ~ise_done | ise_waits;
  assign illegal_insn_dec = base_illegal & ~ise_sel & ~ise_waits;
  assign rf_we_dec        = base_rf_we | `ISE_WRITES;
  assign rf_ren_a_dec     = base_ren_a | ise_sel;
  assign rf_ren_b_dec     = base_ren_b | (ise_sel & ise_reads_rs2);
`else
  assign stall_ise        = ise_sel & ~ise_done;
  assign illegal_insn_dec = base_illegal & ~ise_sel;
  assign rf_we_dec        = base_rf_we | `ISE_WRITES;
  assign rf_ren_a_dec     = base_ren_a | ise_sel;
  assign rf_ren_b_dec     = base_ren_b | ise_sel;
`endif

`undef ISE_ENABLE
`undef ISE_FOR_UNITS
`undef ISE_WRITES
