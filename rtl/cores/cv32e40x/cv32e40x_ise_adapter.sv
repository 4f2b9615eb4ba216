// The units of rtl/sim as a coprocessor on CV-X-IF, where CV32E40X sends what its decoder rejects.
//
// It takes the operands as the instruction leaves the decoder, and starts a unit when the core
// commits the instruction, in the execute stage. So no unit sees one that is then killed. The result
// is there from the write-back stage on. A unit claims an encoding only as it executes it, so the
// adapter accepts them all, and answers one that no unit claims with an exception.
/* verilator lint_off UNUSEDSIGNAL */
module cv32e40x_ise_adapter (
  input logic          clk_i,
  input logic          rst_ni,
  if_xif.coproc_issue  issue,
  if_xif.coproc_commit commit,
  if_xif.coproc_result result
);
  /* verilator lint_on UNUSEDSIGNAL */
`ifdef ISE_HAS_UNITS
  localparam logic [6:0] System = 7'h73;
  localparam logic [5:0] IllegalInstruction = 6'd2;

  logic [31:0] instr_q, rs1_q, rs2_q, value, value_q;
  logic accepts, committed, committed_q, enabled, claim, done, finishes, valid_q, unclaimed_q;

  // The core offers its own CSR instructions too, and compressed ones that it cannot expand.
  assign accepts = issue.issue_req.instr[6:0] != System && issue.issue_req.instr[1:0] == 2'b11;

  // A unit starts only once the last result is taken, so that it never has to stop.
  assign committed = committed_q | commit.commit_valid & ~commit.commit.commit_kill;
  assign enabled   = committed & (~valid_q | result.result_ready);
  assign finishes  = enabled & (done | ~claim);

`ifdef ISE_WIDE
  logic [31:0] rs3_q;
  always_ff @(posedge clk_i) if (issue.issue_valid && issue.issue_ready) rs3_q <= issue.issue_req.rs[2];
`endif

  ise_units u_ise_units (
`ifdef ISE_WIDE
    .rs3_i        (rs3_q),
    .rs3_high_i   ('0),
    /* verilator lint_off PINCONNECTEMPTY */
    .result_high_o(),
    /* verilator lint_on PINCONNECTEMPTY */
`endif
    .clk_i,
    .rst_ni,
    .en_i    (enabled),
    .instr_i (instr_q),
    .rs1_i   (rs1_q),
    .rs2_i   (rs2_q),
    .claim_o (claim),
    .done_o  (done),
    .result_o(value)
  );

  assign issue.issue_ready  = ~committed | finishes;
  assign issue.issue_resp   = '{accept: accepts, writeback: accepts, default: '0};
  // The core takes results in order, and reads neither their id nor their register's number.
  assign result.result_valid = valid_q;
  assign result.result = '{
    data: value_q, we: 1'b1, exc: unclaimed_q, exccode: IllegalInstruction, default: '0
  };

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {committed_q, valid_q} <= '0;
    else begin
      committed_q <= committed & ~finishes;
      valid_q     <= finishes | valid_q & ~result.result_ready;
    end
  end

  always_ff @(posedge clk_i) begin
    if (issue.issue_valid && issue.issue_ready) begin
      instr_q <= issue.issue_req.instr;
      rs1_q   <= issue.issue_req.rs[0];
      rs2_q   <= issue.issue_req.rs[1];
    end
    if (finishes) {value_q, unclaimed_q} <= {value, ~claim};
  end
`else
  assign {issue.issue_ready, issue.issue_resp, result.result_valid, result.result} = '0;
`endif
endmodule
