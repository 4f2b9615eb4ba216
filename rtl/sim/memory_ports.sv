// The two ports of a 32-bit core's memory, one for fetches and one for data, in the manner of OBI.
//
// A granted access is answered in the next cycle, or as many cycles later as the harness's model
// of flash says (flash.h). Until then its port grants no other. `data_be_i` is needed for loads too.
module memory_ports (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        instr_req_i,
  output logic        instr_gnt_o,
  input  logic [31:0] instr_addr_i,
  output logic        instr_rvalid_o,
  output logic [31:0] instr_rdata_o,
  output logic        instr_err_o,

  input  logic        data_req_i,
  output logic        data_gnt_o,
  input  logic        data_we_i,
  input  logic [ 3:0] data_be_i,
  input  logic [31:0] data_addr_i,
  input  logic [31:0] data_wdata_i,
  output logic        data_rvalid_o,
  output logic [31:0] data_rdata_o,
  output logic        data_err_o
);
  // Bit 32 of a reply is the bus error, and bits 47:40 are the cycles by which it is late.
  import "DPI-C" function longint bus_fetch(input int address);
  import "DPI-C" function longint bus_load(input int address, input int strobes);
  import "DPI-C" function longint bus_write(input int address, input int data, input int strobes);

  logic [7:0] instr_wait_q, data_wait_q;

  assign instr_gnt_o = instr_req_i & (instr_wait_q == '0);
  assign data_gnt_o  = data_req_i & (data_wait_q == '0);

  // One block, so that a load always reaches the flash before a fetch of the same cycle. A core may
  // reset asynchronously, but its memory has no need to.
  /* verilator lint_off SYNCASYNCNET */
  /* verilator lint_off BLKSEQ */
  always @(posedge clk_i) begin
    /* verilator lint_off UNUSEDSIGNAL */
    logic [63:0] reply;
    /* verilator lint_on UNUSEDSIGNAL */
    if (!rst_ni) begin
      instr_rvalid_o <= 1'b0;
      data_rvalid_o  <= 1'b0;
      instr_wait_q   <= '0;
      data_wait_q    <= '0;
    end else begin
      if (data_wait_q != '0) begin
        data_wait_q   <= data_wait_q - 8'd1;
        data_rvalid_o <= data_wait_q == 8'd1;
      end else if (data_req_i) begin
        if (data_we_i) reply = bus_write(data_addr_i, data_wdata_i, 32'(data_be_i));
        else reply = bus_load(data_addr_i, 32'(data_be_i));
        data_rdata_o  <= reply[31:0];
        data_err_o    <= reply[32];
        data_wait_q   <= reply[47:40];
        data_rvalid_o <= reply[47:40] == '0;
      end else data_rvalid_o <= 1'b0;

      if (instr_wait_q != '0) begin
        instr_wait_q   <= instr_wait_q - 8'd1;
        instr_rvalid_o <= instr_wait_q == 8'd1;
      end else if (instr_req_i) begin
        reply = bus_fetch(instr_addr_i);
        instr_rdata_o  <= reply[31:0];
        instr_err_o    <= reply[32];
        instr_wait_q   <= reply[47:40];
        instr_rvalid_o <= reply[47:40] == '0;
      end else instr_rvalid_o <= 1'b0;
    end
  end
  /* verilator lint_on BLKSEQ */
  /* verilator lint_on SYNCASYNCNET */
endmodule
