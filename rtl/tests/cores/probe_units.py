"""Units that exist to show a fault in a port."""

TALLY = {
    "extension.toml": """
id = "xtally"
name = "XTally"
summary = "Folds its operands into a register of its own, in each cycle that it executes."
standard = "none"
ratified = false
state_bits = 32
module = "ise_xtally"
sources = ["ise_xtally.sv"]
instructions.tally1 = { encoding = "1111111 ttttt sssss 000 ddddd 1111011", cycles = 1 }
instructions.tally20 = { encoding = "1111111 ttttt sssss 001 ddddd 1111011", cycles = 20 }
""",
    # So every later result is wrong if an instruction runs twice, runs though it is killed, or has
    # other operands in one of its cycles. Twenty cycles outlast PicoRV32's time-out.
    "ise_xtally.sv": """
module ise_xtally (
  input logic clk_i, rst_ni, en_i, input logic [31:0] instr_i, rs1_i, rs2_i,
  output logic claim_o, done_o, output logic [31:0] result_o
);
  logic [31:0] tally_q, tally;
  logic [4:0] step_q;
  assign claim_o  = en_i && instr_i ==? 32'b1111111_?????_?????_00?_?????_1111011;
  assign done_o   = claim_o && step_q == (instr_i[12] ? 19 : 0);
  assign tally    = (tally_q * 3 + rs1_i) ^ rs2_i;
  assign result_o = done_o ? tally : '0;
  always_ff @(posedge clk_i or negedge rst_ni)
    if (!rst_ni) {tally_q, step_q} <= '0;
    else if (claim_o) {tally_q, step_q} <= {tally, done_o ? 5'd0 : step_q + 5'd1};
    else step_q <= '0;
endmodule
""",
    "model.py": """
state = 0

def fold(cycles, rs1, rs2):
    global state
    for _ in range(cycles):
        state = ((state * 3 + rs1) ^ rs2) % 2**32
    return state

def tally1(rs1, rs2, imm): return fold(1, rs1, rs2)
def tally20(rs1, rs2, imm): return fold(20, rs1, rs2)
""",
}

THIRD = {
    "extension.toml": """
id = "xthird"
name = "XThird"
summary = "Folds three sources into a register of its own."
standard = "none"
ratified = false
state_bits = 32
module = "ise_xthird"
sources = ["ise_xthird.sv"]
[instructions]
third1 = { encoding = "rrrrr 00 ttttt sssss 010 ddddd 1111011", cycles = 1 }
third3 = { encoding = "rrrrr 01 ttttt sssss 010 ddddd 1111011", cycles = 3 }
third0 = { encoding = "rrrrr 00 ttttt sssss 011 00000 1111011", cycles = 1 }
""",
    "ise_xthird.sv": """
module ise_xthird (
  input logic clk_i, rst_ni, en_i, input logic [31:0] instr_i, rs1_i, rs2_i, rs3_i,
  output logic claim_o, done_o, output logic [31:0] result_o
);
  logic [31:0] tally_q, tally;
  logic [1:0] step_q;
  assign claim_o  = en_i && (instr_i ==? 32'b?????_0?_?????_?????_010_?????_1111011 ||
                             instr_i ==? 32'b?????_00_?????_?????_011_00000_1111011);
  assign done_o   = claim_o && step_q == (instr_i[25] ? 2 : 0);
  assign tally    = ((tally_q * 3 + rs1_i) ^ rs2_i) - rs3_i;
  assign result_o = done_o ? tally : '0;
  always_ff @(posedge clk_i or negedge rst_ni)
    if (!rst_ni) {tally_q, step_q} <= '0;
    else if (claim_o) {tally_q, step_q} <= {tally, done_o ? 2'd0 : step_q + 2'd1};
endmodule
""",
    "model.py": """
state = 0

def fold(cycles, rs1, rs2, rs3):
    global state
    for _ in range(cycles):
        state = (((state * 3 + rs1) ^ rs2) - rs3) % 2**32
    return state

def third1(rs1, rs2, rs3, imm): return fold(1, rs1, rs2, rs3)
def third3(rs1, rs2, rs3, imm): return fold(3, rs1, rs2, rs3)
def third0(rs1, rs2, rs3, imm): fold(1, rs1, rs2, rs3)
""",
}

# Bit 25 stands for a pair, bit 26 for a third operand, and bit 27 for two more cycles.
WIDE = {
    "extension.toml": """
id = "xwide"
name = "XWide"
summary = "Has each form with a pair or an old destination."
standard = "none"
ratified = false
state_bits = 32
module = "ise_xwide"
sources = ["ise_xwide.sv"]
[instructions]
old = { encoding = "0000010 ttttt sssss 100 ddddd 1111011", cycles = 1, reads_destination = true }
pair = { encoding = "0000001 ttttt sssss 100 ddddd 1111011", cycles = 2, pair = true }
"pair.third" = { encoding = "rrrrr 11 ttttt sssss 101 ddddd 1111011", cycles = 2, pair = true }
[instructions."pair.old"]
encoding = "0000011 ttttt sssss 100 ddddd 1111011"
cycles = 3
pair = true
reads_destination = true
[instructions."pair.slow"]
encoding = "0000111 ttttt sssss 100 ddddd 1111011"
cycles = 5
pair = true
reads_destination = true
""",
    "ise_xwide.sv": """
module ise_xwide (
  input logic clk_i, rst_ni, en_i, input logic [31:0] instr_i, rs1_i, rs2_i, rs3_i, rs3_high_i,
  output logic claim_o, done_o, output logic [31:0] result_o, result_high_o
);
  logic [31:0] tally_q, tally, high;
  logic [1:0] step_q;
  logic r4;
  assign r4      = instr_i ==? 32'b?????_11_?????_?????_101_?????_1111011;
  assign claim_o = en_i && (r4 || instr_i ==? 32'b0000???_?????_?????_100_?????_1111011 &&
                                  instr_i[27:25] inside {1, 2, 3, 7});
  assign done_o  = claim_o && step_q == (instr_i[27] && !r4 ? 2 : 0);
  assign tally   = ((tally_q * 3 + rs1_i) ^ rs2_i) - (instr_i[26] ? rs3_i : 0);
  assign high    = tally * 5 + (instr_i[26] && !r4 ? rs3_high_i : 0);
  assign result_o      = done_o ? tally : '0;
  assign result_high_o = done_o && instr_i[25] ? high : '0;
  always_ff @(posedge clk_i or negedge rst_ni)
    if (!rst_ni) {tally_q, step_q} <= '0;
    else if (claim_o) {tally_q, step_q} <= {tally, done_o ? 2'd0 : step_q + 2'd1};
endmodule
""",
    "model.py": """
state = 0

def fold(cycles, rs1, rs2, third):
    global state
    for _ in range(cycles):
        state = (((state * 3 + rs1) ^ rs2) - third) % 2**32
    return (state * 5 + (third >> 32)) % 2**32 << 32 | state

def old(rs1, rs2, rd, imm): return fold(1, rs1, rs2, rd) % 2**32
def pair(rs1, rs2, imm): return fold(1, rs1, rs2, 0)
def pair_third(rs1, rs2, rs3, imm): return fold(1, rs1, rs2, rs3)
def pair_old(rs1, rs2, rd, imm): return fold(1, rs1, rs2, rd)
def pair_slow(rs1, rs2, rd, imm): return fold(3, rs1, rs2, rd)
""",
}
