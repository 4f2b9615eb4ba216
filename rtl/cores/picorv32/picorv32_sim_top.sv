// PicoRV32 on the memory of memory_ports.sv, with the probes that the harness in rtl/sim reads.
//
// For simulation only. An instruction retires in the cycle in which the core writes its result and
// launches the next. So its cycles include the fetch of the next, as in the package's own table.
module picorv32_sim_top #(
  parameter int unsigned BarrelShifter  = 1,
  parameter int unsigned FastMultiplier = 1
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  output logic        executing_o,
  output logic        retired_o,
  output logic        extension_o,
  output logic [31:0] pc_o,
  output logic [31:0] next_pc_o,
  output logic [31:0] instr_o,        // a compressed one is expanded only if it is a jump
  output logic [31:0] ra_o,
  output logic [31:0] sp_o,
  output logic        data_request_o,
  output logic [31:0] data_address_o,
  output logic [31:0] events_o,
  output logic        trap_o,
  output logic [ 4:0] trap_cause_o,
  output logic [31:0] trap_value_o
);
  import "DPI-C" function int power_on_word();

  `define CORE u_chip.u_core

  logic        read, write, waiting, fetching, halted;
  logic [ 3:0] be;
  logic [31:0] addr, wdata;
  logic        instr_req, instr_rvalid, instr_err, data_rvalid, data_err;
  logic [31:0] instr_rdata, data_rdata;

  picorv32_chip_top #(
    .BarrelShifter (BarrelShifter),
    .FastMultiplier(FastMultiplier)
  ) u_chip (
    .clk_i,
    .rst_ni,
    .trap_o    (halted),
    .read_o    (read),
    .write_o   (write),
    .addr_o    (addr),
    .be_o      (be),
    .wdata_o   (wdata),
    .waiting_o (waiting),
    .fetching_o(fetching),
    .rvalid_i  (instr_rvalid | data_rvalid),
    .rdata_i   (fetching ? instr_rdata : data_rdata)
  );

  logic wants_data, misaligned;
  assign wants_data     = `CORE.mem_do_rdata | `CORE.mem_do_wdata;
  assign instr_req      = read & ~wants_data;
  assign data_request_o = (read | write) & wants_data;

  // One access at a time, so each is granted at once.
  /* verilator lint_off PINCONNECTEMPTY */
  memory_ports u_memory (
    .clk_i,
    .rst_ni,
    .instr_req_i   (instr_req),
    .instr_gnt_o   (),
    .instr_addr_i  (addr),
    .instr_rvalid_o(instr_rvalid),
    .instr_rdata_o (instr_rdata),
    .instr_err_o   (instr_err),
    .data_req_i    (data_request_o),
    .data_gnt_o    (),
    .data_we_i     (write),
    .data_be_i     (be),
    .data_addr_i   (addr),
    .data_wdata_i  (wdata),
    .data_rvalid_o (data_rvalid),
    .data_rdata_o  (data_rdata),
    .data_err_o    (data_err)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // The core decodes the next instruction while this one runs, so the probes keep their own copy.
  localparam logic [6:0] Jal = 7'h6f, Jalr = 7'h67;
  logic [31:0] fetched_q;
  logic compressed_q, jump_q, branch_q, taken_q, launches;
  assign launches = `CORE.launch_next_insn;

  always @(posedge clk_i) begin
    if (`CORE.mem_do_rinst && `CORE.mem_done) fetched_q <= `CORE.mem_rdata_latched;
    if (`CORE.latched_branch) taken_q <= 1'b1;
    if (u_chip.pcpi_ready) extension_o <= 1'b1;
    if (launches) begin
      executing_o  <= 1'b1;
      pc_o         <= next_pc_o;
      compressed_q <= `CORE.compressed_instr;
      jump_q       <= `CORE.instr_jal | `CORE.instr_jalr;
      branch_q     <= `CORE.is_beq_bne_blt_bge_bltu_bgeu;
      taken_q      <= 1'b0;
      extension_o  <= 1'b0;
      if (!`CORE.compressed_instr) instr_o <= fetched_q;
      else if (`CORE.instr_jal) instr_o <= 32'({`CORE.decoded_rd, Jal});
      else if (`CORE.instr_jalr) instr_o <= 32'({`CORE.decoded_rs1, 3'b0, `CORE.decoded_rd, Jalr});
      else instr_o <= 32'(fetched_q[15:0]);
    end
    if (!rst_ni) begin
      executing_o <= 1'b0;
      /* verilator lint_off BLKSEQ */
      /* verilator lint_off BLKANDNBLK */
      for (int i = 1; i < 32; i++) `CORE.cpuregs[i] = power_on_word();
      /* verilator lint_on BLKANDNBLK */
      /* verilator lint_on BLKSEQ */
    end
  end

  assign retired_o      = executing_o & launches;
  assign next_pc_o      = `CORE.next_pc;
  assign ra_o           = `CORE.cpuregs[1];
  assign sp_o           = `CORE.cpuregs[2];
  assign data_address_o = `CORE.reg_op1;

  // One-hot: word, half-word, byte.
  logic [2:0] width;
  assign width      = {`CORE.mem_wordsize == 2'd0, `CORE.mem_wordsize == 2'd1, `CORE.mem_wordsize[1]};
  assign misaligned = width[2] & data_address_o[1] | ~width[0] & data_address_o[0];

  // The core has no bus errors, and gives no cause when it halts. These are the standard's causes.
  localparam logic [31:0] Ecall = 32'h0000_0073, Ebreak = 32'h0010_0073, CEbreak = 32'h9002;
  always_comb begin
    trap_o = 1'b1;
    {trap_cause_o, trap_value_o} = {5'd2, instr_o};
    if (launches && instr_err) {trap_cause_o, trap_value_o} = {5'd1, next_pc_o};
    else if (data_request_o && misaligned) begin
      {trap_cause_o, trap_value_o} = {write ? 5'd6 : 5'd4, data_address_o};
    end else if (data_rvalid && data_err) begin
      {trap_cause_o, trap_value_o} = {`CORE.mem_do_wdata ? 5'd7 : 5'd5, data_address_o};
    end else if (!halted) trap_o = 1'b0;
    else if (instr_o == Ecall) {trap_cause_o, trap_value_o} = {5'd11, 32'd0};
    else if (instr_o == Ebreak || instr_o == CEbreak) {trap_cause_o, trap_value_o} = {5'd3, 32'd0};
  end

  logic loads, stores, late, waits_for_m;
  assign loads       = data_request_o & ~write;
  assign stores      = data_request_o & write;
  assign late        = waiting & ~instr_rvalid & ~data_rvalid;
  assign waits_for_m = u_chip.pcpi_valid & u_chip.u_adapter.is_m & ~`CORE.pcpi_int_ready;

  assign events_o = 32'({
    stores ? width : 3'b0,
    loads ? width : 3'b0,
    waits_for_m & u_chip.pcpi_insn[14],
    waits_for_m & ~u_chip.pcpi_insn[14],
    retired_o & compressed_q,
    retired_o & branch_q & taken_q,
    retired_o & branch_q,
    retired_o & jump_q,
    stores,
    loads,
    late & fetching,
    late & ~fetching,
    retired_o,
    1'b1
  });

  `undef CORE
endmodule
