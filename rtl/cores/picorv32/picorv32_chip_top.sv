// PicoRV32 with its units: what becomes gates, and what picorv32_sim_top simulates.
//
// Memory is on the look-ahead interface, which gives each address a cycle before the core takes the
// reply. So synchronous RAM adds no wait state, as on the other cores.
module picorv32_chip_top #(
  parameter int unsigned BarrelShifter  = 1,
  parameter int unsigned FastMultiplier = 1
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  output logic        trap_o,

  output logic        read_o,
  output logic        write_o,
  output logic [31:0] addr_o,
  output logic [ 3:0] be_o,
  output logic [31:0] wdata_o,
  output logic        waiting_o,  // for the reply
  output logic        fetching_o, // that reply is an instruction
  input  logic        rvalid_i,
  input  logic [31:0] rdata_i
);
  logic        pcpi_valid, pcpi_wait, pcpi_ready;
  logic [31:0] pcpi_insn, pcpi_rs1, pcpi_rs2, pcpi_rd;

`ifdef ISE_HAS_UNITS
  localparam bit HasUnits = 1'b1;
  picorv32_ise_adapter u_adapter (
    .clk_i,
    .rst_ni,
    .valid_i (pcpi_valid),
    .instr_i (pcpi_insn),
    .rs1_i   (pcpi_rs1),
    .rs2_i   (pcpi_rs2),
    .wait_o  (pcpi_wait),
    .ready_o (pcpi_ready),
    .result_o(pcpi_rd)
  );
`else
  localparam bit HasUnits = 1'b0;
  assign {pcpi_wait, pcpi_ready, pcpi_rd} = '0;
`endif

  /* verilator lint_off PINCONNECTEMPTY */
  picorv32 #(
    .BARREL_SHIFTER (BarrelShifter != 0),
    .ENABLE_FAST_MUL(FastMultiplier != 0),
    .ENABLE_MUL     (FastMultiplier == 0),
    .ENABLE_DIV     (1'b1),
    .COMPRESSED_ISA (1'b1),
    .ENABLE_PCPI    (HasUnits),
    .PROGADDR_RESET (32'h0010_0080)
  ) u_core (
    .clk         (clk_i),
    .resetn      (rst_ni),
    .trap        (trap_o),

    .mem_la_read (read_o),
    .mem_la_write(write_o),
    .mem_la_addr (addr_o),
    .mem_la_wstrb(be_o),
    .mem_la_wdata(wdata_o),
    .mem_valid   (waiting_o),
    .mem_instr   (fetching_o),
    .mem_ready   (rvalid_i),
    .mem_rdata   (rdata_i),
    .mem_addr    (),
    .mem_wdata   (),
    .mem_wstrb   (),

    .pcpi_valid,
    .pcpi_insn,
    .pcpi_rs1,
    .pcpi_rs2,
    .pcpi_wr     (1'b1),
    .pcpi_rd,
    .pcpi_wait,
    .pcpi_ready,

    .irq         ('0),
    .eoi         (),
    .trace_valid (),
    .trace_data  ()
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
