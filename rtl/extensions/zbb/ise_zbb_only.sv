// The instructions of Zbb that Zbkb lacks: bit counts, sign extension, minimum, maximum and orc.b.
module ise_zbb_only (
  input  logic        en_i,
  input  logic [31:0] instr_i,
  input  logic [31:0] rs1_i,
  input  logic [31:0] rs2_i,
  output logic        claim_o,
  output logic [31:0] result_o
);
  // A binary search from the top or the bottom. Each step passes over the nearer half if it is
  // zero, which gives one bit of the count.
  function automatic logic [5:0] count_zeros(logic from_top, logic [31:0] a);
    logic [31:0] upper, lower;
    logic [ 4:0] count;
    for (int step = 4; step >= 0; step--) begin
      upper       = a >> (1 << step);
      lower       = a & ~('1 << (1 << step));
      count[step] = from_top ? upper == '0 : lower == '0;
      a           = count[step] ^ from_top ? upper : lower;
    end
    return {~a[0], {5{a[0]}} & count};
  endfunction

  // One-hot, or zero for any other instruction.
  struct packed {logic zeros, cpop, sext_b, sext_h, compare, orc;} op;
  always_comb begin
    op = '0;
    if (en_i) begin
      op.zeros   = instr_i ==? 32'b0110000_0000?_?????_001_?????_0010011;
      op.cpop    = instr_i ==? 32'b0110000_00010_?????_001_?????_0010011;
      op.sext_b  = instr_i ==? 32'b0110000_00100_?????_001_?????_0010011;
      op.sext_h  = instr_i ==? 32'b0110000_00101_?????_001_?????_0010011;
      op.compare = instr_i ==? 32'b0000101_?????_?????_1??_?????_0110011;
      op.orc     = instr_i ==? 32'b0010100_00111_?????_101_?????_0010011;
    end
  end
  assign claim_o = |op;

  // Each operand bit first meets a select that is low while another instruction runs, so that
  // nothing toggles behind it. The `if` only spares the simulator.
  always_comb begin
    logic [31:0] a, b;
    logic [ 5:0] ones;
    logic [ 3:0] keep, fill;  // for each byte of the result: it is that of a, or all ones
    logic is_signed, takes_b;
    {a, b, ones, keep, fill, is_signed, takes_b, result_o} = '0;
    if (claim_o) begin
      a = {32{claim_o}} & rs1_i;
      b = {32{op.compare}} & rs2_i;

      // Bit 12 tells minu from min, and bit 13 max from min.
      is_signed = op.compare & ~instr_i[12];
      takes_b = op.compare
              & ({a[31] ^ is_signed, a[30:0]} < {b[31] ^ is_signed, b[30:0]}) == instr_i[13];

      keep = {4{op.compare & ~takes_b}} | {2'b0, op.sext_h, op.sext_h | op.sext_b};
      fill = {{3{op.sext_b & a[7]}}, 1'b0} | {{2{op.sext_h & a[15]}}, 2'b0};
      for (int i = 0; i < 4; i++) begin
        fill[i] |= op.orc & |a[8*i+:8];
        result_o[8*i+:8] = {8{keep[i]}} & a[8*i+:8] | {8{takes_b}} & b[8*i+:8] | {8{fill[i]}};
      end

      // Bit 20 tells ctz from clz.
      for (int i = 0; i < 32; i++) ones += 6'(a[i]);
      result_o[5:0] |= {6{op.cpop}} & ones
                     | {6{op.zeros}} & count_zeros(op.zeros & ~instr_i[20], a);
    end
  end
endmodule
