// CV32E40X with its units: what becomes gates, and what cv32e40x_sim_top simulates.
//
// Interrupts and debug stay ports, so that synthesis keeps the logic behind them.
module cv32e40x_chip_top #(
  parameter int EventCounters = 0,
  parameter int DebugTriggers = 1
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [31:0] mhartid_i,
  input  logic [31:0] boot_addr_i,
  input  logic [31:0] mtvec_addr_i,
  input  logic [31:0] dm_halt_addr_i,
  input  logic [31:0] dm_exception_addr_i,
  input  logic [31:0] irq_i,
  input  logic        debug_req_i,

  output logic        instr_req_o,
  input  logic        instr_gnt_i,
  output logic [31:0] instr_addr_o,
  input  logic        instr_rvalid_i,
  input  logic [31:0] instr_rdata_i,
  input  logic        instr_err_i,

  output logic        data_req_o,
  input  logic        data_gnt_i,
  output logic        data_we_o,
  output logic [ 3:0] data_be_o,
  output logic [31:0] data_addr_o,
  output logic [31:0] data_wdata_o,
  input  logic        data_rvalid_i,
  input  logic [31:0] data_rdata_i,
  input  logic        data_err_i
);
`ifdef ISE_HAS_UNITS
  localparam bit HasUnits = 1'b1;
`else
  localparam bit HasUnits = 1'b0;
`endif

`ifdef ISE_WIDE
  localparam int Sources = 3;
`else
  localparam int Sources = 2;
`endif

  if_xif #(.X_NUM_RS(Sources)) xif ();

  cv32e40x_ise_adapter u_adapter (
    .clk_i,
    .rst_ni,
    .issue (xif),
    .commit(xif),
    .result(xif)
  );

  // No unit has a compressed instruction, or reaches memory.
  assign {xif.compressed_ready, xif.compressed_resp, xif.mem_valid, xif.mem_req} = '0;

  /* verilator lint_off PINCONNECTEMPTY */
  cv32e40x_core #(
    .X_EXT           (HasUnits),
    .X_NUM_RS        (Sources),
    .NUM_MHPMCOUNTERS(EventCounters),
    .DBG_NUM_TRIGGERS(DebugTriggers)
  ) u_core (
    .xif_compressed_if (xif),
    .xif_issue_if      (xif),
    .xif_commit_if     (xif),
    .xif_mem_if        (xif),
    .xif_mem_result_if (xif),
    .xif_result_if     (xif),

    .fetch_enable_i    (1'b1),
    .fencei_flush_ack_i(1'b1),
    .scan_cg_en_i      (1'b0),
    .mimpid_patch_i    ('0),
    .data_exokay_i     (1'b0),
    .wu_wfe_i          (1'b0),
    .clic_irq_i        (1'b0),
    .clic_irq_id_i     ('0),
    .clic_irq_level_i  ('0),
    .clic_irq_priv_i   ('0),
    .clic_irq_shv_i    (1'b0),

    .instr_memtype_o   (),
    .instr_prot_o      (),
    .instr_dbg_o       (),
    .data_memtype_o    (),
    .data_prot_o       (),
    .data_dbg_o        (),
    .data_atop_o       (),
    .mcycle_o          (),
    .fencei_flush_req_o(),
    .debug_havereset_o (),
    .debug_running_o   (),
    .debug_halted_o    (),
    .core_sleep_o      (),
    .*
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
