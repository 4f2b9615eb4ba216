// With no regions configured, all memory is main memory, and the MPU lets everything through.
/* verilator lint_off DECLFILENAME */
/* verilator lint_off UNUSED */
module cv32e40x_mpu
  import cv32e40x_pkg::*;
#(
  parameter bit IF_STAGE = 1,
  parameter bit A_EXT = 0,
  parameter type CORE_REQ_TYPE = logic,
  parameter type CORE_RESP_TYPE = logic,
  parameter type BUS_RESP_TYPE = logic,
  parameter int PMA_NUM_REGIONS = 0,
  parameter pma_cfg_t PMA_CFG[2] = '{default: PMA_R_DEFAULT}
) (
  input logic clk, rst_n, atomic_access_i, misaligned_access_i,
  input logic core_one_txn_pend_n, core_mpu_err_wait_i,
  input logic core_trans_valid_i, bus_trans_ready_i, bus_resp_valid_i,
  output logic bus_trans_valid_o, core_trans_ready_o, core_resp_valid_o, core_mpu_err_o,
  input CORE_REQ_TYPE core_trans_i,
  output CORE_REQ_TYPE bus_trans_o,
  input BUS_RESP_TYPE bus_resp_i,
  output CORE_RESP_TYPE core_resp_o
);
  assign bus_trans_valid_o  = core_trans_valid_i;
  assign bus_trans_o        = core_trans_i;
  assign core_trans_ready_o = bus_trans_ready_i;
  assign core_resp_valid_o  = bus_resp_valid_i;
  assign core_resp_o        = '{bus_resp: bus_resp_i, mpu_status: MPU_OK};
  assign core_mpu_err_o     = 1'b0;
endmodule
