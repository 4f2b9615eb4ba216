`ifdef ISE_HAS_UNITS
// The units of rtl/sim as a coprocessor on PCPI, where PicoRV32 sends whatever its decoder rejects.
//
// The core holds the instruction and its operands until the reply, and never speculates. It traps
// if nothing answers for 16 cycles.
module picorv32_ise_adapter (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        valid_i,
  input  logic [31:0] instr_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        wait_o,
  output logic        ready_o,
  output logic [31:0] result_o
);
  // The core's multiplier and divider are on this port too, and their instructions are not offered.
  logic is_m, is_compressed;
  assign is_m          = instr_i[6:0] == 7'h33 && instr_i[31:25] == 7'h01;
  assign is_compressed = instr_i[1:0] != 2'b11;

  ise_units u_ise_units (
    .clk_i,
    .rst_ni,
    .en_i   (valid_i & ~is_m & ~is_compressed),
    .instr_i,
    .rs1_i,
    .rs2_i,
    .claim_o(wait_o),
    .done_o (ready_o),
    .result_o
  );
endmodule
`endif
