// Makes a shared library of one Verilated unit. The harness supplies Verilator's run-time library.
#include "unit.h"

#include <cstring>

#include "Vunit.h"
#include "Vunit___024root.h"

namespace {

const std::initializer_list<Shape> kShapes = {UNIT_SHAPES};

class VerilatedUnit final : public Unit {
  public:
    explicit VerilatedUnit(VerilatedContext *context) : model_(context, "unit") { reset(); }

    void reset() override {
        drive({});
        for (const bool level : {true, false}) {
            model_.rst_ni = level;
            for (int i = 0; i < 2; i++) tick();
        }
        model_.rst_ni = 1;
    }

#if UNIT_IS_PIPELINED
    uint64_t deferred_result() const override { return model_.deferred_result_o; }
    bool defers() const { return model_.deferred_o; }
    void settle(bool settled) { model_.settled_i = settled; }
#else
    uint64_t deferred_result() const override { return 0; }
    bool defers() const { return false; }
    void settle(bool) {}
#endif
    bool is_pipelined() const override { return UNIT_IS_PIPELINED; }
    std::initializer_list<Shape> shapes() const override { return kShapes; }

    UnitReply offer(const UnitRequest &request) override {
        drive(request);
        model_.eval();
        uint64_t result = model_.result_o;
#if UNIT_HAS_RESULT_HIGH_O
        result |= uint64_t{model_.result_high_o} << 32;
#endif
        return {model_.claim_o != 0, model_.done_o != 0, defers(), result};
    }

    bool clock(const UnitRequest &request) override {
        if (!UNIT_HAS_STATE) return false;
        drive(request);
        if (request.enabled) {
            tick();
            return true;
        }
        // The model is flattened, so this is all of its state. With the same inputs from now on,
        // a state that one edge leaves as it was stays so.
        char before[sizeof *model_.rootp];
        std::memcpy(before, static_cast<void *>(model_.rootp), sizeof before);
        tick();
        return std::memcmp(before, static_cast<void *>(model_.rootp), sizeof before) != 0;
    }

  private:
    void drive(const UnitRequest &request) {
        model_.en_i = request.enabled;
        model_.instr_i = request.instruction;
        model_.rs1_i = request.rs1;
        model_.rs2_i = request.rs2;
#if UNIT_HAS_RS3_I
        model_.rs3_i = request.rs3;
#endif
#if UNIT_HAS_RS3_HIGH_I
        model_.rs3_high_i = request.rs3 >> 32;
#endif
        settle(request.settled);
    }

    void tick() {
        for (const bool level : {false, true}) {
            model_.clk_i = level;
            model_.eval();
        }
    }

    Vunit model_;
};

} // namespace

Unit *create_unit(VerilatedContext *context) { return new VerilatedUnit(context); }
