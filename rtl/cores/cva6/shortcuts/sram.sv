// In place of the package's `sram`, which is cut into 64-bit memories that are written by the byte.
// The read port gives, a cycle later, the word at the last address that was read.
module sram #(
  parameter int DATA_WIDTH = 64,
  parameter int USER_WIDTH = 1,
  parameter int USER_EN    = 0,
  parameter int NUM_WORDS  = 1024
) (
  input  logic                         clk_i,
  input  logic                         rst_ni,
  input  logic                         req_i,
  input  logic                         we_i,
  input  logic [$clog2(NUM_WORDS)-1:0] addr_i,
  input  logic [       USER_WIDTH-1:0] wuser_i,
  input  logic [       DATA_WIDTH-1:0] wdata_i,
  input  logic [ (DATA_WIDTH+7)/8-1:0] be_i,
  output logic [       USER_WIDTH-1:0] ruser_o,
  output logic [       DATA_WIDTH-1:0] rdata_o
);
  localparam int Bytes = (DATA_WIDTH + 7) / 8;

  logic [DATA_WIDTH-1:0] words[NUM_WORDS];
  logic [$clog2(NUM_WORDS)-1:0] read_address_q;

  function automatic logic [DATA_WIDTH-1:0] merge(logic [DATA_WIDTH-1:0] old);
    /* verilator lint_off UNUSEDSIGNAL */
    logic [Bytes-1:0][7:0] merged, written;
    /* verilator lint_on UNUSEDSIGNAL */
    merged  = (8 * Bytes)'(old);
    written = (8 * Bytes)'(wdata_i);
    for (int i = 0; i < Bytes; i++) if (be_i[i]) merged[i] = written[i];
    return DATA_WIDTH'(merged);
  endfunction

  // Nothing else reads `words`, so writing it at once is safe, and saves a copy.
  /* verilator lint_off BLKSEQ */
  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      read_address_q = '0;
    end else begin
      if (req_i && !we_i) read_address_q = addr_i;
      rdata_o <= words[read_address_q];
      if (req_i && we_i) words[addr_i] = merge(words[addr_i]);
    end
  end
  /* verilator lint_on BLKSEQ */

  assign ruser_o = '0;

  logic unused;
  assign unused = ^wuser_i ^ USER_EN[0];
endmodule
