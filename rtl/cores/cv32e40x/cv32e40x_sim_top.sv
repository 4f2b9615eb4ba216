// CV32E40X on the memory of memory_ports.sv, with the probes that the harness in rtl/sim reads.
//
// For simulation only. The probes are at the write-back stage, and an instruction's first cycle is
// the one after its predecessor retired.
module cv32e40x_sim_top #(
  parameter int EventCounters = 0,
  parameter int DebugTriggers = 1
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  output logic        executing_o,
  output logic        retired_o,
  output logic        extension_o,
  output logic [31:0] pc_o,
  output logic [31:0] next_pc_o,
  output logic [31:0] instr_o,
  output logic [31:0] ra_o,
  output logic [31:0] sp_o,
  output logic        data_request_o,
  output logic [31:0] data_address_o,
  output logic [31:0] events_o,
  output logic        trap_o,
  output logic [ 4:0] trap_cause_o,
  output logic [31:0] trap_value_o
);
  import cv32e40x_pkg::*;

  localparam logic [31:0] RamBase = 32'h0010_0000, RamBytes = 32'h0020_0000, Boot = RamBase + 32'h80;

  `define CORE u_chip.u_core

  logic        instr_req, instr_gnt, instr_rvalid, instr_err;
  logic [31:0] instr_addr, instr_rdata;
  logic        data_req, data_gnt, data_we, data_rvalid, data_err;
  logic [ 3:0] data_be;
  logic [31:0] data_addr, data_wdata, data_rdata;

  cv32e40x_chip_top #(
    .EventCounters(EventCounters),
    .DebugTriggers(DebugTriggers)
  ) u_chip (
    .clk_i,
    .rst_ni,
    .mhartid_i          ('0),
    .boot_addr_i        (Boot),
    .mtvec_addr_i       (RamBase),
    .dm_halt_addr_i     ('0),
    .dm_exception_addr_i('0),
    .irq_i              ('0),
    .debug_req_i        (1'b0),
    .instr_req_o        (instr_req),
    .instr_gnt_i        (instr_gnt),
    .instr_addr_o       (instr_addr),
    .instr_rvalid_i     (instr_rvalid),
    .instr_rdata_i      (instr_rdata),
    .instr_err_i        (instr_err),
    .data_req_o         (data_req),
    .data_gnt_i         (data_gnt),
    .data_we_o          (data_we),
    .data_be_o          (data_be),
    .data_addr_o        (data_addr),
    .data_wdata_o       (data_wdata),
    .data_rvalid_i      (data_rvalid),
    .data_rdata_i       (data_rdata),
    .data_err_i         (data_err)
  );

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

  // What the core does not carry to its last stage: the expanded instruction, and its access.
  logic [31:0] instr_in_ex_q;
  logic [1:0] size_q;
  logic is_store_q;

  // The core resets asynchronously. The bench around it has no need to.
  /* verilator lint_off SYNCASYNCNET */
  always @(posedge clk_i) begin
    if (`CORE.ex_ready) instr_in_ex_q <= `CORE.if_id_pipe.instr.bus_resp.rdata;
    if (`CORE.wb_ready) begin
      instr_o        <= instr_in_ex_q;
      data_address_o <= `CORE.id_ex_pipe.alu_operand_a + `CORE.id_ex_pipe.alu_operand_b;
      size_q         <= `CORE.id_ex_pipe.lsu_size;
      is_store_q     <= `CORE.id_ex_pipe.lsu_we;
    end
    if (retired_o) pc_o <= next_pc_o;
    if (!rst_ni) pc_o <= Boot;
  end
  /* verilator lint_on SYNCASYNCNET */

  logic faults;
  assign faults = data_rvalid & data_err;

  // A jump out of RAM is the last instruction that executes.
  assign executing_o    = pc_o - RamBase < RamBytes;
  assign retired_o      = `CORE.wb_valid & `CORE.last_op_wb & ~`CORE.ctrl_fsm.exception_in_wb & ~faults;
  assign extension_o    = `CORE.ex_wb_pipe.xif_en;
  assign data_request_o = `CORE.ex_wb_pipe.instr_valid & `CORE.ex_wb_pipe.lsu_en;
  assign ra_o           = `CORE.register_file_wrapper_i.register_file_i.mem[1];
  assign sp_o           = `CORE.register_file_wrapper_i.register_file_i.mem[2];

  // The oldest instruction behind this one. A jump or a taken branch has killed the wrong ones.
  always_comb begin
    if (`CORE.id_ex_pipe.instr_valid) next_pc_o = `CORE.id_ex_pipe.pc;
    else if (`CORE.if_id_pipe.instr_valid) next_pc_o = `CORE.if_id_pipe.pc;
    else next_pc_o = `CORE.pc_if;
  end

  // The core has causes of its own for bus errors, and takes one on data only later, as an
  // interrupt. These are the standard's causes.
  assign trap_o = `CORE.ctrl_fsm.exception_in_wb | faults;
  always_comb begin
    trap_cause_o = `CORE.controller_i.controller_fsm_i.exception_cause_wb[4:0];
    trap_value_o = `CORE.ex_wb_pipe.instr.bus_resp.rdata;
    if (faults) {trap_cause_o, trap_value_o} = {is_store_q ? 5'd7 : 5'd5, data_address_o};
    else if (`CORE.ex_wb_pipe.instr.bus_resp.err) {trap_cause_o, trap_value_o} = {5'd1, pc_o};
  end

  // One-hot: word, half-word, byte.
  logic [2:0] width;
  logic loads, stores, in_ex_waits;
  assign width       = 3'b1 << size_q;
  assign loads       = retired_o & data_request_o & ~is_store_q;
  assign stores      = retired_o & data_request_o & is_store_q;
  assign in_ex_waits = `CORE.id_ex_pipe.instr_valid & ~`CORE.ex_valid;

  assign events_o = 32'({
    (`CORE.ctrl_byp.load_stall | `CORE.ctrl_byp.jalr_stall) & ~`CORE.id_valid & `CORE.ex_ready,
    stores ? width : 3'b0,
    loads ? width : 3'b0,
    in_ex_waits & `CORE.id_ex_pipe.div_en,
    in_ex_waits & `CORE.id_ex_pipe.mul_en,
    retired_o & `CORE.ex_wb_pipe.instr_meta.compressed,
    retired_o & `CORE.ex_wb_pipe.alu_bch_taken_qual,
    retired_o & `CORE.ex_wb_pipe.alu_bch_qual,
    retired_o & `CORE.ex_wb_pipe.alu_jmp_qual,
    stores,
    loads,
    `CORE.id_ready & ~`CORE.if_valid,
    `CORE.data_stall_wb,
    retired_o,
    1'b1
  });

  `undef CORE
endmodule
