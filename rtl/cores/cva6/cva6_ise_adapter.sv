// The units of rtl/sim as a coprocessor on CV-X-IF, where CVA6 sends whatever its decoder rejects.
//
// A result that is ready in the instruction's first cycle is written back and forwarded like one of
// the ALU. This version of the core reports every instruction as committed when it issues it, and
// kills none, so the flush and the oldest instruction's id come from inside the core.
module cva6_ise_adapter (
  input  logic                            clk_i,
  input  logic                            rst_ni,
  input  logic                            flush_i,
  input  logic [cvxif_pkg::X_ID_WIDTH-1:0] oldest_id_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  cvxif_pkg::cvxif_req_t           request_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output cvxif_pkg::cvxif_resp_t          response_o
);
  typedef logic [cvxif_pkg::X_ID_WIDTH-1:0] id_t;

  // The core offers an instruction for one cycle. It is held here until its unit is done.
  logic held_q, flushed_q;
  logic [31:0] instr_q, instr;
  logic [63:0] rs1_q, rs2_q, rs1, rs2;
  id_t id_q, id;
  logic valid, live;

  assign valid = held_q | request_i.x_issue_valid;
  assign live  = valid & ~flushed_q & ~flush_i;
  assign instr = held_q ? instr_q : request_i.x_issue_req.instr;
  assign rs1   = held_q ? rs1_q : request_i.x_issue_req.rs[0];
  assign rs2   = held_q ? rs2_q : request_i.x_issue_req.rs[1];
  assign id    = held_q ? id_q : request_i.x_issue_req.id;

  logic plain_claim, plain_done, pipelined_claim, pipelined_done, deferred;
  logic [63:0] plain_result, pipelined_result, deferred_result;

  // A plain unit cannot be stopped halfway, so it finishes a flushed instruction too.
  ise_units #(
    .Xlen(64)
  ) u_ise_units (
    .clk_i,
    .rst_ni,
    .en_i    (valid),
    .instr_i (instr),
    .rs1_i   (rs1),
    .rs2_i   (rs2),
    .claim_o (plain_claim),
    .done_o  (plain_done),
    .result_o(plain_result)
  );

  ise_pipelined_units #(
    .Xlen(64)
  ) u_ise_pipelined_units (
    .clk_i,
    .rst_ni,
    .en_i             (valid & ~flushed_q),
    .settled_i        (id == oldest_id_i),
    .instr_i          (instr),
    .rs1_i            (rs1),
    .rs2_i            (rs2),
    .claim_o          (pipelined_claim),
    .done_o           (pipelined_done),
    .result_o         (pipelined_result),
    .deferred_o       (deferred),
    .deferred_result_o(deferred_result)
  );

  logic claim, done, busy;
  assign claim = plain_claim | pipelined_claim;
  assign done  = plain_done | pipelined_done;
  assign busy  = claim & ~done;

  // There is one result port. A deferred result has it in the next cycle, and a result that finds
  // it taken waits for one cycle as well.
  logic late_q, late_deferred_q;
  logic [63:0] late_result_q;
  id_t late_id_q;

  always_comb begin
    response_o                        = '0;
    response_o.x_issue_ready          = ~busy;
    response_o.x_issue_resp.accept    = claim;
    response_o.x_issue_resp.writeback = claim;
    response_o.x_result_valid         = late_q | done & ~deferred & ~flushed_q;
    response_o.x_result.we            = 1'b1;
    response_o.x_result.id            = late_q ? late_id_q : id;
    if (!late_q) response_o.x_result.data = plain_result | pipelined_result;
    else response_o.x_result.data = late_deferred_q ? deferred_result : late_result_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {held_q, flushed_q, late_q} <= '0;
    end else begin
      held_q    <= busy;
      flushed_q <= busy & ~live;
      late_q    <= live & done & (deferred | late_q);
    end
  end

  always_ff @(posedge clk_i) begin
    if (busy) begin
      instr_q <= instr;
      rs1_q   <= rs1;
      rs2_q   <= rs2;
      id_q    <= id;
    end
    if (done) begin
      late_deferred_q <= deferred;
      late_result_q   <= plain_result | pipelined_result;
      late_id_q       <= id;
    end
  end
endmodule
