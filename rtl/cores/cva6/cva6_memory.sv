// The harness's bus as an AXI subordinate. A read's first 64 bits come in the cycle after its
// address, and a write is taken at once and answered in the next cycle.
//
// It serves only what CVA6's write-through caches ask: incrementing reads, and single writes whose
// address and data come together. They are always ready for a reply, and ignore an error in one.
module cva6_memory (
  input  logic              clk_i,
  input  logic              rst_ni,
  /* verilator lint_off UNUSEDSIGNAL */
  input  ariane_axi::req_t  request_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output ariane_axi::resp_t response_o
);
  import "DPI-C" function longint bus_read_64(input int address);
  import "DPI-C" function void bus_write_64(input int address, input longint data, input int strobes);

  logic reading_q, written_q, read_ready;
  logic [7:0] beats_left_q;
  logic [31:0] next_address_q;
  logic [63:0] data_q;
  ariane_axi::id_t read_id_q, write_id_q;

  assign read_ready = beats_left_q == 0;

  always_comb begin
    response_o          = '0;
    response_o.ar_ready = read_ready;
    response_o.r_valid  = reading_q;
    response_o.r.id     = read_id_q;
    response_o.r.data   = data_q;
    response_o.r.last   = beats_left_q == 0;
    response_o.aw_ready = 1'b1;
    response_o.w_ready  = 1'b1;
    response_o.b_valid  = written_q;
    response_o.b.id     = write_id_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {reading_q, written_q, beats_left_q, read_id_q, write_id_q} <= '0;
    end else begin
      reading_q <= !read_ready || request_i.ar_valid;
      if (!read_ready) begin
        data_q         <= bus_read_64(next_address_q);
        next_address_q <= next_address_q + 8;
        beats_left_q   <= beats_left_q - 1;
      end else if (request_i.ar_valid) begin
        data_q         <= bus_read_64(request_i.ar.addr[31:0]);
        next_address_q <= request_i.ar.addr[31:0] + 8;
        beats_left_q   <= request_i.ar.len;
        read_id_q      <= request_i.ar.id;
      end

      written_q <= request_i.aw_valid;
      if (request_i.aw_valid) begin
        bus_write_64(request_i.aw.addr[31:0], request_i.w.data, 32'(request_i.w.strb));
        write_id_q <= request_i.aw.id;
      end
    end
  end
endmodule
