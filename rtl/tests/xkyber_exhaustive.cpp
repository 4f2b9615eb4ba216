// Gives the Verilated XKyber unit every legal operand, back to back, and holds it to the
// definitions. Prints how many cases of each instruction passed, or the first that failed.
#include <bitset>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "Vunit.h"

namespace {

constexpr uint32_t q = 3329;

struct Instruction {
    const char *name;
    uint32_t funct7, rs2_field;
    unsigned cycles;
    unsigned passed = 0;
};

void tick(Vunit &unit) {
    for (const bool level : {true, false}) {
        unit.clk_i = level;
        unit.eval();
    }
}

void offer(Vunit &unit, const Instruction &instruction, uint32_t rs1, uint32_t rs2) {
    unit.en_i = 1;
    unit.instr_i = instruction.funct7 << 25 | instruction.rs2_field << 20 | 6 << 12 | 0x2b;
    unit.rs1_i = rs1;
    unit.rs2_i = rs2;
    unit.eval();
}

// Its result must come in its last cycle, and nothing before.
void check(Vunit &unit, Instruction &instruction, uint32_t rs1, uint32_t rs2, uint32_t expected) {
    offer(unit, instruction, rs1, rs2);
    for (unsigned cycle = 1; cycle <= instruction.cycles; cycle++) {
        const bool last = cycle == instruction.cycles;
        if (unit.done_o != last || unit.result_o != (last ? expected : 0)) {
            std::printf("%s of %#x and %#x gave %#x in cycle %u, and should end with %#x\n",
                        instruction.name, rs1, rs2, unit.result_o, cycle, expected);
            std::exit(1);
        }
        if (instruction.cycles > 1) tick(unit);
    }
    instruction.passed++;
}

uint32_t lanes(uint32_t low, uint32_t high) { return low % q | high % q << 16; }

uint32_t noise(uint32_t bits, unsigned eta) {
    const auto ones = [&](unsigned group) {
        return uint32_t(std::bitset<3>(bits >> eta * group & ((1u << eta) - 1)).count());
    };
    return lanes(q + ones(0) - ones(1), q + ones(2) - ones(3));
}

} // namespace

int main() {
    Instruction add{"kyberadd", 0, 0, 1}, sub{"kybersub", 1, 0, 1}, mul{"kybermul", 2, 0, 4},
        compress{"kybercompress", 3, 0, 2}, cbd2{"kybercbd2", 4, 2, 1}, cbd3{"kybercbd3", 4, 3, 1};
    Vunit unit;
    tick(unit);
    unit.rst_ni = 1;

    for (uint32_t a = 0; a < q; a++) {
        for (uint32_t b = 0; b < q; b++) {
            check(unit, add, lanes(a, b), lanes(b, a), lanes(a + b, a + b));
            check(unit, sub, lanes(a, b), lanes(b, a), lanes(q + a - b, q + b - a));
            check(unit, mul, a, b, a * b % q);
        }
        for (const uint32_t d : {1, 4, 5, 10, 11}) {
            // An interrupt may end a multiplication after any cycle.
            offer(unit, mul, q - 1, a);
            for (unsigned cycle = 0; cycle < a % mul.cycles; cycle++) tick(unit);
            unit.en_i = 0;
            tick(unit);
            check(unit, compress, a, d, ((a << (d + 1)) + q) / (2 * q) % (1u << d));
        }
    }
    for (uint32_t bits = 0; bits < 1 << 12; bits++) {
        check(unit, cbd2, bits, 0, noise(bits, 2));
        check(unit, cbd3, bits, 0, noise(bits, 3));
    }
    for (const Instruction &each : {add, sub, mul, compress, cbd2, cbd3}) {
        std::printf("%s %u\n", each.name, each.passed);
    }
}
