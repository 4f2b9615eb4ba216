// What ise_port.svh has in place of ise_units itself, in a chip with a wide unit (docs/port.md).
//
// A third source, or the old destination, comes through a third read port. A pair has no port of its
// own: its high word is read in a cycle before the unit starts, and written in one after it is done.
// Ibex takes no interrupt while an instruction stalls, so nothing sees half a pair.
//
// Each block has the plain case first, and the rest under one condition, which the simulator skips.

logic        ise_third_source, ise_reads_rd, ise_pair;
logic        ise_unit_enabled, ise_claim, ise_unit_done, ise_writes;
logic        ise_reads_high, ise_writes_low, ise_has_high_q, ise_writes_high_q;
logic [ 4:0] base_waddr;
logic [31:0] ise_rs3, ise_unit_result, ise_unit_high, ise_high_q;

ise_shapes u_ise_shapes (
  .instr_i            (instr_rdata_i),
  .rejected_i         (base_illegal),
  .third_source_o     (ise_third_source),
  .reads_destination_o(ise_reads_rd),
  .pair_o             (ise_pair)
);

// The pair x0 reads as zero and is discarded.
`define ISE_HIGH_REGISTER {base_waddr[4:1], base_waddr[4:1] != '0}

// The third port stays at x0 for all other instructions, so that its multiplexers do not switch.
always_comb begin
  if (!(ise_third_source || ise_reads_rd)) rf_raddr_c_o = '0;
  else if (ise_third_source) rf_raddr_c_o = instr_rdata_i[31:27];
  else rf_raddr_c_o = ise_pair && !ise_has_high_q ? `ISE_HIGH_REGISTER : base_waddr;
end

`ifdef ISE_WRITE_BACK
  assign ise_rs3 = rf_raddr_c_o != '0 && rf_write_wb_i && rf_waddr_wb_i == rf_raddr_c_o ?
                   rf_wdata_fwd_wb_i : rf_rdata_c_i;
  // For the edits in core.toml.
  `define ISE_LOW_WORD_TO_WRITE_BACK
`else
  assign ise_rs3 = rf_rdata_c_i;
`endif

// No unit is offered an odd pair, or a source that the core does not have, and so they trap.
always_comb begin
  ise_unit_enabled = `ISE_ENABLE;
  ise_reads_high   = 1'b0;
  if (RV32E && ise_third_source && (instr_rdata_i[31] || instr_rdata_i[24])) ise_unit_enabled = 1'b0;
  if (ise_pair) begin
    ise_unit_enabled &= ~base_waddr[0] & ~ise_writes_high_q;
    ise_reads_high = ise_unit_enabled & ise_reads_rd & ~ise_has_high_q;
    ise_unit_enabled &= ~ise_reads_high;
  end
end

ise_units u_ise_units (
  .clk_i,
  .rst_ni,
  .en_i         (ise_unit_enabled),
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

always_comb begin
  ise_sel        = ise_claim;
  ise_done       = ise_unit_done;
  ise_writes     = ise_unit_done;
  ise_writes_low = 1'b0;
  ise_result     = ise_unit_result;
  rf_waddr_id_o  = base_waddr;
  if (ise_pair) begin
    ise_sel        = ise_claim | ise_reads_high | ise_writes_high_q;
    ise_done       = ise_writes_high_q;
    ise_writes     = ise_unit_done | ise_writes_high_q;
    ise_writes_low = ise_unit_done;
    if (ise_writes_high_q) begin
      ise_result    = ise_high_q;
      rf_waddr_id_o = `ISE_HIGH_REGISTER;
    end
  end
end

always_ff @(posedge clk_i or negedge rst_ni) begin
  if (!rst_ni) {ise_has_high_q, ise_writes_high_q} <= '0;
  else if (ise_pair) begin
    ise_has_high_q    <= ise_reads_high | ise_has_high_q & ise_claim;
    ise_writes_high_q <= ise_writes_low;
  end
end

always_ff @(posedge clk_i) begin
  if (ise_pair && (ise_reads_high || ise_writes_low)) begin
    ise_high_q <= ise_reads_high ? ise_rs3 : ise_unit_high;
  end
end

`undef ISE_HIGH_REGISTER
