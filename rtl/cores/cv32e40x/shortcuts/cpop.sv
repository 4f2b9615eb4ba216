// No decoder selects this result of the B extension.
/* verilator lint_off DECLFILENAME */
/* verilator lint_off UNUSED */
module cv32e40x_alu_b_cpop (
  input  logic [31:0] operand_i,
  output logic [ 5:0] result_o
);
  assign result_o = '0;
endmodule
