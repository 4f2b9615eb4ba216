// Zbkb on RV32, in one cycle each. Ibex's own option that covers it adds far more than Zbkb.
module ise_zbkb (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        en_i,
  input  logic [31:0] instr_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic        done_o,
  output logic [31:0] result_o
);
  typedef enum logic [3:0] {
    OpNone, OpAndn, OpOrn, OpXnor, OpRotate, OpPack, OpPackh, OpBrev8, OpRev8, OpZip, OpUnzip
  } op_e;

  function automatic op_e decode(logic [31:0] instr);
    unique casez (instr)
      32'b0100000_?????_?????_111_?????_0110011: return OpAndn;
      32'b0100000_?????_?????_110_?????_0110011: return OpOrn;
      32'b0100000_?????_?????_100_?????_0110011: return OpXnor;
      32'b0110000_?????_?????_?01_?????_0110011: return OpRotate;
      32'b0110000_?????_?????_101_?????_0010011: return OpRotate;
      32'b0000100_?????_?????_100_?????_0110011: return OpPack;
      32'b0000100_?????_?????_111_?????_0110011: return OpPackh;
      32'b0110100_00111_?????_101_?????_0010011: return OpBrev8;
      32'b0110100_11000_?????_101_?????_0010011: return OpRev8;
      32'b0000100_01111_?????_001_?????_0010011: return OpZip;
      32'b0000100_01111_?????_101_?????_0010011: return OpUnzip;
      default:                                   return OpNone;
    endcase
  endfunction

  function automatic logic [31:0] compute(op_e op, logic [31:0] a, logic [31:0] b, logic left);
    logic [31:0] r;
    logic [ 4:0] amount;
    r      = '0;
    amount = left ? -b[4:0] : b[4:0];
    unique case (op)
      OpAndn:   r = a & ~b;
      OpOrn:    r = a | ~b;
      OpXnor:   r = a ^ ~b;
      OpRotate: r = 32'({a, a} >> amount);
      OpPack:   r = {b[15:0], a[15:0]};
      OpPackh:  r = {16'b0, b[7:0], a[7:0]};
      OpRev8:   r = {a[7:0], a[15:8], a[23:16], a[31:24]};
      OpBrev8:  for (int i = 0; i < 32; i++) r[i] = a[i^7];
      OpZip:    for (int i = 0; i < 32; i++) r[i] = a[i/2+16*(i%2)];
      OpUnzip:  for (int i = 0; i < 32; i++) r[i/2+16*(i%2)] = a[i];
      default:  ;
    endcase
    return r;
  endfunction

  // Decode. Bit 5 tells the register forms from the immediate ones.
  op_e operation;
  always_comb begin
    operation = OpNone;
    if (en_i) operation = decode(instr_i);
  end
  assign claim_o = operation != OpNone;
  assign done_o  = claim_o;

  // Isolate the operands, so that nothing below toggles while another instruction runs.
  logic [31:0] rs1, rs2;
  assign rs1 = done_o ? rs1_i : '0;
  assign rs2 = done_o ? (instr_i[5] ? rs2_i : 32'(instr_i[24:20])) : '0;

  // Compute. The `if` also spares the simulator an idle unit's logic.
  always_comb begin
    result_o = '0;
    if (done_o) result_o = compute(operation, rs1, rs2, ~instr_i[14]);
  end

  logic unused;
  assign unused = clk_i ^ rst_ni;
endmodule
