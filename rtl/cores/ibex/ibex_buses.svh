// The buses of core.toml. Included into ibex_sim_top.

`define MULTIPLIER u_core.ex_block_i.gen_multdiv_fast.multdiv_i

// The single-cycle multiplier has three arrays, which see both halves of rs1 and rs2. The first
// array's product stands in for the operands. The slow one works in the ALU's adder.
logic [31:0] multiplier_operands, multiplier;
if (rv32m_e'(RV32M) == RV32MFast) begin : g_fast_multiplier
  assign multiplier_operands = {
    `MULTIPLIER.gen_mult_fast.mult_op_a, `MULTIPLIER.gen_mult_fast.mult_op_b
  };
  assign multiplier = `MULTIPLIER.mac_res_ext[31:0];
end else if (rv32m_e'(RV32M) == RV32MSingleCycle) begin : g_single_cycle_multiplier
  assign multiplier_operands = `MULTIPLIER.gen_mult_single_cycle.mult1_res[31:0];
  assign multiplier          = `MULTIPLIER.mac_res_ext[31:0];
end else begin : g_no_multiplier_array
  assign {multiplier_operands, multiplier} = '0;
end

localparam int unsigned RegisterBits = RV32E != 0 ? 4 : 5;

// Flips once for each bit of a register that a write changes.
logic [31:0] overwritten_q;
always_ff @(posedge clk_i) begin
  if (!rst_ni) overwritten_q <= '0;
  else if (rf_we && rf_waddr != '0) begin
    overwritten_q <= overwritten_q ^ u_register_file.mem[rf_waddr[RegisterBits-1:0]] ^ rf_wdata;
  end
end

// Flips once for each write, which clocks a whole register.
logic written_q;
always_ff @(posedge clk_i) written_q <= rst_ni & (written_q ^ (rf_we && rf_waddr != '0));

assign buses_o[0]  = instr_addr;
assign buses_o[1]  = instr_rdata;
assign buses_o[2]  = u_core.if_stage_i.fetch_rdata;
assign buses_o[3]  = u_core.instr_rdata_id;
assign buses_o[4]  = u_core.pc_id;
assign buses_o[5]  = 32'(rf_raddr_a[1:0]);
assign buses_o[6]  = 32'(rf_raddr_a[4:2]);
assign buses_o[7]  = 32'(rf_raddr_b[1:0]);
assign buses_o[8]  = 32'(rf_raddr_b[4:2]);
assign buses_o[9]  = rs1_o;
assign buses_o[10] = rs2_o;
assign buses_o[11] = u_core.alu_operand_a_ex;
assign buses_o[12] = u_core.alu_operand_b_ex;
assign buses_o[13] = 32'(u_core.alu_operator_ex);
assign buses_o[14] = u_core.alu_adder_result_ex;
assign buses_o[15] = u_core.ex_block_i.alu_i.shift_result;
assign buses_o[16] = multiplier_operands;
assign buses_o[17] = multiplier;
assign buses_o[18] = u_core.result_ex;
assign buses_o[19] = rf_wdata;
assign buses_o[20] = 32'(written_q);
assign buses_o[21] = overwritten_q;
assign buses_o[22] = data_wdata;
assign buses_o[23] = data_rdata;

`undef MULTIPLIER
