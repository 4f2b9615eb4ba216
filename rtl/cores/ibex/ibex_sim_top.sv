// Ibex on the memory of memory_ports.sv, with the probes that the harness in rtl/sim reads.
//
// For simulation only. It instantiates ibex_core, because ibex_top ties lockstep and memory ECC
// to SecureIbex. The probes describe the cycle that the last rising edge began, and all of them the
// decode and execute stage: with a write-back stage, an instruction counts as retired on entering it.
module ibex_sim_top #(
  parameter int unsigned SecureIbex      = 1,
  parameter int unsigned RV32E           = 0,
  parameter int unsigned RV32M           = 2,
  parameter int unsigned BranchTargetALU = 0,
  parameter int unsigned WritebackStage  = 0,
  // The harness does the counting. Ibex's own counters are built only to test it against them,
  // and for a user's program that reads them. Only such a program gets the timer's interrupt.
  parameter int unsigned MHPMCounterNum  = 0,
  parameter int unsigned TimerInterrupt  = 0
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  output logic        executing_o,    // pc_o and instr_o are valid
  output logic        retired_o,
  output logic        extension_o,    // a unit has claimed the instruction
  output logic [31:0] pc_o,
  output logic [31:0] next_pc_o,      // valid as an instruction retires
  output logic [31:0] instr_o,
  output logic [31:0] ra_o,
  output logic [31:0] sp_o,
  output logic        data_request_o,
  output logic [31:0] data_address_o, // of a byte, where the bus has that of its word
  output logic [31:0] events_o,       // the counters of core.toml, from bit 0
  output logic [31:0] buses_o[24],    // the buses of core.toml
  output logic [63:0] units_o,        // one bit for each unit, high while it executes
  output logic [31:0] rs1_o,
  output logic [31:0] rs2_o,
  output logic [31:0] rs3_o,
  output logic [31:0] unit_result_o,
  output logic [31:0] unit_high_o,    // of a pair
  output logic        trap_o,
  output logic [ 4:0] trap_cause_o,
  output logic [31:0] trap_value_o
);
  import ibex_pkg::*;

  import "DPI-C" function int power_on_word();
  import "DPI-C" function bit bus_timer_pending();

  logic timer_irq;
  if (TimerInterrupt != 0) begin : g_timer
    always @(posedge clk_i) timer_irq <= bus_timer_pending();
  end else begin : g_no_timer
    assign timer_irq = 1'b0;
  end

  logic        instr_req, instr_gnt, instr_rvalid, instr_err;
  logic [31:0] instr_addr, instr_rdata;
  logic        data_req, data_gnt, data_we, data_rvalid, data_err;
  logic [ 3:0] data_be;
  logic [31:0] data_addr, data_wdata, data_rdata;

  logic        rf_we;
  logic [ 4:0] rf_raddr_a, rf_raddr_b, rf_waddr;
  logic [31:0] rf_rdata_a, rf_rdata_b, rf_wdata;

`ifdef ISE_WIDE
  logic [ 4:0] rf_raddr_c;
  logic [31:0] rf_rdata_c;
  assign rf_rdata_c = rf_raddr_c == '0 ? '0 : u_register_file.mem[rf_raddr_c[(RV32E != 0 ? 3 : 4):0]];
  assign {rs3_o, unit_high_o} = {u_core.id_stage_i.ise_rs3, u_core.id_stage_i.ise_unit_high};
`else
  assign {rs3_o, unit_high_o} = '0;
`endif

  /* verilator lint_off PINMISSING */
  ibex_core #(
    .SecureIbex     (SecureIbex != 0),
    .RV32E          (RV32E != 0),
    .RV32M          (rv32m_e'(RV32M)),
    .BranchTargetALU(BranchTargetALU != 0),
    .WritebackStage (WritebackStage != 0),
    .MHPMCounterNum (MHPMCounterNum)
  ) u_core (
    .clk_i,
    .rst_ni,
    .hart_id_i         ('0),
    .boot_addr_i       (32'h0010_0000),
    .fetch_enable_i    (IbexMuBiOn),

    .instr_req_o       (instr_req),
    .instr_gnt_i       (instr_gnt),
    .instr_addr_o      (instr_addr),
    .instr_rvalid_i    (instr_rvalid),
    .instr_rdata_i     (instr_rdata),
    .instr_err_i       (instr_err),

    .data_req_o        (data_req),
    .data_gnt_i        (data_gnt),
    .data_we_o         (data_we),
    .data_be_o         (data_be),
    .data_addr_o       (data_addr),
    .data_wdata_o      (data_wdata),
    .data_rvalid_i     (data_rvalid),
    .data_rdata_i      (data_rdata),
    .data_err_i        (data_err),

    .rf_raddr_a_o      (rf_raddr_a),
    .rf_raddr_b_o      (rf_raddr_b),
    .rf_rdata_a_ecc_i  (rf_rdata_a),
    .rf_rdata_b_ecc_i  (rf_rdata_b),
`ifdef ISE_WIDE
    .rf_raddr_c_o      (rf_raddr_c),
    .rf_rdata_c_i      (rf_rdata_c),
`endif
    .rf_we_wb_o        (rf_we),
    .rf_waddr_wb_o     (rf_waddr),
    .rf_wdata_wb_ecc_o (rf_wdata),

    .ic_tag_rdata_i    ('{default: '0}),
    .ic_data_rdata_i   ('{default: '0}),
    .ic_scr_key_valid_i(1'b0),
    .irq_software_i    (1'b0),
    .irq_timer_i       (timer_irq),
    .irq_external_i    (1'b0),
    .irq_fast_i        ('0),
    .irq_nm_i          (1'b0),
    .debug_req_i       (1'b0)
  );

  ibex_register_file_fpga #(.RV32E(RV32E != 0)) u_register_file (
    .clk_i,
    .rst_ni,
    .test_en_i       (1'b0),
    .dummy_instr_id_i(1'b0),
    .dummy_instr_wb_i(1'b0),
    .raddr_a_i       (rf_raddr_a),
    .rdata_a_o       (rf_rdata_a),
    .raddr_b_i       (rf_raddr_b),
    .rdata_b_o       (rf_rdata_b),
    .we_a_i          (rf_we),
    .waddr_a_i       (rf_waddr),
    .wdata_a_i       (rf_wdata)
  );
  /* verilator lint_on PINMISSING */

  memory_ports u_memory (
    .clk_i,
    .rst_ni,
    .instr_req_i   (instr_req),
    .instr_gnt_o   (instr_gnt),
    .instr_addr_i  (instr_addr),
    .instr_rvalid_o(instr_rvalid),
    .instr_rdata_o (instr_rdata),
    .instr_err_o   (instr_err),
    .data_req_i    (data_req),
    .data_gnt_o    (data_gnt),
    .data_we_i     (data_we),
    .data_be_i     (data_be),
    .data_addr_i   (data_addr),
    .data_wdata_i  (data_wdata),
    .data_rvalid_o (data_rvalid),
    .data_rdata_o  (data_rdata),
    .data_err_o    (data_err)
  );

  // Ibex resets asynchronously. The bench around it has no need to.
  /* verilator lint_off SYNCASYNCNET */
  always @(posedge clk_i) begin
    if (!rst_ni) begin
      /* verilator lint_off BLKSEQ */
      /* verilator lint_off BLKANDNBLK */
      for (int i = 1; i < (RV32E != 0 ? 16 : 32); i++) u_register_file.mem[i] = power_on_word();
      /* verilator lint_on BLKANDNBLK */
      /* verilator lint_on BLKSEQ */
    end
  end
  /* verilator lint_on SYNCASYNCNET */

  // A register as the instruction that is executing sees it: after the one in write-back.
  function automatic logic [31:0] settled(input logic [4:0] number, input logic [31:0] stored);
    return WritebackStage != 0 && rf_we && rf_waddr == number ? rf_wdata : stored;
  endfunction

  logic retired_compressed;
  if (WritebackStage != 0) begin : g_retire_early
    assign retired_o          = u_core.instr_id_done & u_core.instr_perf_count_id;
    assign retired_compressed = retired_o & u_core.instr_is_compressed_id;
  end else begin : g_retire
    assign retired_o          = u_core.perf_instr_ret_wb;
    assign retired_compressed = u_core.perf_instr_ret_compressed_wb;
  end

  // Ibex's own events count a branch, or a wait for the multiplier or divider, in each cycle in
  // which it only waits behind a load or store in write-back.
  logic unblocked;
  assign unblocked = WritebackStage == 0 || executing_o;

  // With a write-back stage, an illegal instruction never executes. It is still where the trap is.
  logic about_to_trap;
  assign about_to_trap = WritebackStage != 0 && u_core.illegal_insn_id &&
                         u_core.ready_wb && !u_core.id_stage_i.wb_exception;

  assign executing_o  = u_core.id_stage_i.instr_executing | about_to_trap;
  assign extension_o  = u_core.id_stage_i.ise_sel;
  assign pc_o         = u_core.pc_id;
  assign instr_o      = u_core.instr_rdata_id;
  assign ra_o         = settled(1, u_register_file.mem[1]);
  assign sp_o         = settled(2, u_register_file.mem[2]);
  assign trap_o       = u_core.csr_save_cause & ~(TimerInterrupt != 0 && u_core.exc_cause.irq_ext);
  assign trap_cause_o = u_core.exc_cause.lower_cause;
  assign trap_value_o = u_core.csr_mtval;

  assign data_request_o = data_req;
  assign data_address_o = u_core.alu_adder_result_ex;

  assign rs1_o         = u_core.id_stage_i.rf_rdata_a_fwd;
  assign rs2_o         = u_core.id_stage_i.rf_rdata_b_fwd;
  assign unit_result_o = u_core.id_stage_i.ise_result;
  assign units_o       = extension_o ? 64'(u_core.id_stage_i.u_ise_units.claim) : '0;

  `include "ibex_buses.svh"

  // A branch redirects fetch only in the cycle in which it retires, so pc_if is still behind.
  assign next_pc_o = u_core.pc_set ? u_core.if_stage_i.fetch_addr_n : u_core.pc_if;

  // One-hot: word, half-word, byte.
  logic [2:0] width;
  assign width = {u_core.lsu_type == 2'b00, u_core.lsu_type == 2'b01, u_core.lsu_type[1]};

  assign events_o = 32'({
    u_core.perf_store ? width : 3'b0,
    u_core.perf_load ? width : 3'b0,
    u_core.perf_div_wait & unblocked,
    u_core.perf_mul_wait & unblocked,
    retired_compressed,
    u_core.perf_tbranch,
    u_core.perf_branch & unblocked,
    u_core.perf_jump,
    u_core.perf_store,
    u_core.perf_load,
    u_core.perf_iside_wait,
    u_core.perf_dside_wait,
    retired_o,
    1'b1
  });
endmodule
