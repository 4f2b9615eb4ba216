// What ise_port.svh has in place of ise_units itself, in a chip with a wide unit (docs/port.md).
//
// A third source, or the old destination, comes through a third read port. A pair has no port of its
// own: its high word is read in a cycle before the unit starts, and written in one after it is done.
// Ibex takes no interrupt while an instruction stalls, so nothing sees half a pair.

logic        ise_enabled, ise_claim, ise_unit_done;
logic        ise_reads_high, ise_writes_low, ise_has_high_q, ise_writes_high_q;
logic [ 4:0] base_waddr, ise_high_register;
logic [31:0] ise_rs3, ise_unit_result, ise_unit_high, ise_high_q;

// The pair x0 reads as zero and is discarded.
assign ise_high_register = {base_waddr[4:1], base_waddr[4:1] != '0};

// The third port stays at x0 for all other instructions, so that its multiplexers do not switch.
always_comb begin
  rf_raddr_c_o = '0;
  if (ise_third_source) rf_raddr_c_o = instr_rdata_i[31:27];
  if (ise_reads_rd) rf_raddr_c_o = ise_pair && !ise_has_high_q ? ise_high_register : base_waddr;
end

`ifdef ISE_WRITE_BACK
  assign ise_rs3 = rf_write_wb_i && rf_waddr_wb_i == rf_raddr_c_o && rf_raddr_c_o != '0 ?
                   rf_wdata_fwd_wb_i : rf_rdata_c_i;
`else
  assign ise_rs3 = rf_rdata_c_i;
`endif

assign ise_enabled    = `ISE_ENABLE;
assign ise_reads_high = ise_enabled & ise_pair & ise_reads_rd & ~ise_has_high_q;
assign ise_writes_low = ise_unit_done & ise_pair;

ise_units u_ise_units (
  .clk_i,
  .rst_ni,
  .en_i         (ise_enabled & ~ise_reads_high & ~ise_writes_high_q),
  .instr_i      (instr_rdata_i),
  .rs1_i        (rf_rdata_a_fwd),
  .rs2_i        (rf_rdata_b_fwd),
  .rs3_i        (ise_rs3),
  .rs3_high_i   (ise_high_q),
  .claim_o      (ise_claim),
  .done_o       (ise_unit_done),
  .result_o     (ise_unit_result),
  .result_high_o(ise_unit_high)
);

always_ff @(posedge clk_i or negedge rst_ni) begin
  if (!rst_ni) {ise_has_high_q, ise_writes_high_q} <= '0;
  else begin
    ise_has_high_q    <= ise_reads_high | ise_has_high_q & ise_claim;
    ise_writes_high_q <= ise_writes_low;
  end
end

always_ff @(posedge clk_i) begin
  if (ise_reads_high | ise_writes_low) ise_high_q <= ise_reads_high ? ise_rs3 : ise_unit_high;
end

assign ise_sel       = ise_claim | ise_reads_high | ise_writes_high_q;
assign ise_done      = ise_unit_done & ~ise_pair | ise_writes_high_q;
assign ise_result    = ise_writes_high_q ? ise_high_q : ise_unit_result;
assign rf_waddr_id_o = ise_writes_high_q ? ise_high_register : base_waddr;
