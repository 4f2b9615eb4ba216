// The register file as one array, in place of 32 registers that each decode the address.
/* verilator lint_off DECLFILENAME */
module cv32e40x_register_file
  import cv32e40x_pkg::*;
#(
  parameter int unsigned REGFILE_NUM_READ_PORTS = 2
) (
  input  logic        clk,
  input  logic        rst_n,
  input  rf_addr_t    raddr_i[REGFILE_NUM_READ_PORTS],
  output logic [31:0] rdata_o[REGFILE_NUM_READ_PORTS],
  input  rf_addr_t    waddr_i[1],
  input  logic [31:0] wdata_i[1],
  input  logic        we_i   [1]
);
  logic [31:0] mem[32];

  for (genvar port = 0; port < REGFILE_NUM_READ_PORTS; port++) begin : gen_read
    assign rdata_o[port] = mem[raddr_i[port]];
  end

  always_ff @(posedge clk or negedge rst_n) begin
    if (!rst_n) mem <= '{default: '0};
    else if (we_i[0] && waddr_i[0] != '0) mem[waddr_i[0]] <= wdata_i[0];
  end
endmodule
