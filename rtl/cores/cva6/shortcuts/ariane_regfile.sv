// In place of the package's register file, which is one vector with a write enable for each word.
module ariane_regfile #(
  parameter int unsigned DATA_WIDTH     = 32,
  parameter int unsigned NR_READ_PORTS  = 2,
  parameter int unsigned NR_WRITE_PORTS = 2,
  parameter bit          ZERO_REG_ZERO  = 0
) (
  input  logic                                      clk_i,
  input  logic                                      rst_ni,
  input  logic                                      test_en_i,
  input  logic [ NR_READ_PORTS-1:0][           4:0] raddr_i,
  output logic [ NR_READ_PORTS-1:0][DATA_WIDTH-1:0] rdata_o,
  input  logic [NR_WRITE_PORTS-1:0][           4:0] waddr_i,
  input  logic [NR_WRITE_PORTS-1:0][DATA_WIDTH-1:0] wdata_i,
  input  logic [NR_WRITE_PORTS-1:0]                 we_i
);
  logic [DATA_WIDTH-1:0] mem[32];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      mem <= '{default: '0};
    end else begin
      for (int i = 0; i < NR_WRITE_PORTS; i++) begin
        if (we_i[i] && !(ZERO_REG_ZERO && waddr_i[i] == 0)) mem[waddr_i[i]] <= wdata_i[i];
      end
    end
  end

  for (genvar i = 0; i < NR_READ_PORTS; i++) begin : g_read
    assign rdata_o[i] = mem[raddr_i[i]];
  end

  logic unused;
  assign unused = test_en_i;
endmodule
