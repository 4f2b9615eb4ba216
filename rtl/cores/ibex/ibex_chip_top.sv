// What becomes gates: ibex_core as in ibex_sim_top, and a register file of flip-flops.
//
// Interrupts, debug and alerts stay ports, so that synthesis keeps the logic behind them.
module ibex_chip_top #(
  parameter int unsigned SecureIbex      = 1,
  parameter int unsigned RV32E           = 0,
  parameter int unsigned RV32M           = 2,
  parameter int unsigned BranchTargetALU = 0,
  parameter int unsigned WritebackStage  = 0,
  parameter int unsigned MHPMCounterNum  = 0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [31:0] hart_id_i,
  input  logic [31:0] boot_addr_i,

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
  input  logic        data_err_i,

  input  logic        irq_software_i,
  input  logic        irq_timer_i,
  input  logic        irq_external_i,
  input  logic [14:0] irq_fast_i,
  input  logic        irq_nm_i,
  output logic        irq_pending_o,
  input  logic        debug_req_i,

  output logic        double_fault_seen_o,
  output logic        alert_minor_o,
  output logic        alert_major_internal_o,
  output logic        alert_major_bus_o,
  output logic [ 3:0] core_busy_o
);
  import ibex_pkg::*;

  logic        rf_we;
  logic [ 4:0] rf_raddr_a, rf_raddr_b, rf_waddr;
  logic [31:0] rf_rdata_a, rf_rdata_b, rf_wdata;
`ifdef ISE_THIRD_READ
  logic [ 4:0] rf_raddr_c;
  logic [31:0] rf_rdata_c;
`endif

  ibex_core #(
    .SecureIbex     (SecureIbex != 0),
    .RV32E          (RV32E != 0),
    .RV32M          (rv32m_e'(RV32M)),
    .BranchTargetALU(BranchTargetALU != 0),
    .WritebackStage (WritebackStage != 0),
    .MHPMCounterNum (MHPMCounterNum)
  ) u_core (
    .fetch_enable_i    (IbexMuBiOn),

    .rf_raddr_a_o      (rf_raddr_a),
    .rf_raddr_b_o      (rf_raddr_b),
    .rf_rdata_a_ecc_i  (rf_rdata_a),
    .rf_rdata_b_ecc_i  (rf_rdata_b),
`ifdef ISE_THIRD_READ
    .rf_raddr_c_o      (rf_raddr_c),
    .rf_rdata_c_i      (rf_rdata_c),
`elsif ISE_WIDE
    .rf_raddr_c_o      (),
    .rf_rdata_c_i      ('0),
`endif
    .rf_we_wb_o        (rf_we),
    .rf_waddr_wb_o     (rf_waddr),
    .rf_wdata_wb_ecc_o (rf_wdata),

    .ic_tag_rdata_i    ('{default: '0}),
    .ic_data_rdata_i   ('{default: '0}),
    .ic_scr_key_valid_i(1'b0),
    .ic_tag_req_o      (),
    .ic_tag_write_o    (),
    .ic_tag_addr_o     (),
    .ic_tag_wdata_o    (),
    .ic_data_req_o     (),
    .ic_data_write_o   (),
    .ic_data_addr_o    (),
    .ic_data_wdata_o   (),
    .ic_scr_key_req_o  (),
    .dummy_instr_id_o  (),
    .dummy_instr_wb_o  (),
    .crash_dump_o      (),
    .*
  );

  ibex_register_file_ff #(.RV32E(RV32E != 0)) u_register_file (
    .clk_i,
    .rst_ni,
    .test_en_i       (1'b0),
    .dummy_instr_id_i(1'b0),
    .dummy_instr_wb_i(1'b0),
    .raddr_a_i       (rf_raddr_a),
    .rdata_a_o       (rf_rdata_a),
    .raddr_b_i       (rf_raddr_b),
    .rdata_b_o       (rf_rdata_b),
`ifdef ISE_THIRD_READ
    .raddr_c_i       (rf_raddr_c),
    .rdata_c_o       (rf_rdata_c),
`endif
    .we_a_i          (rf_we),
    .waddr_a_i       (rf_waddr),
    .wdata_a_i       (rf_wdata),
    .err_o           ()
  );
endmodule
