// The units that a run has loaded, as ise_units.sv in this folder calls them.
#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "unit.h"

// A unit lives until the process ends.
inline Unit *load_unit(const std::string &path, VerilatedContext *context) {
    void *const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    void *const create = library ? dlsym(library, "create_unit") : nullptr;
    if (!create) throw std::runtime_error(std::string("cannot load a unit: ") + dlerror());
    return reinterpret_cast<decltype(&create_unit)>(create)(context);
}

// Those on one port.
class Units {
  public:
    void add(Unit *unit) {
        units_.push_back({unit, false});
        shapes_.insert(shapes_.end(), unit->shapes());
    }

    void reset() {
        for (const Loaded &loaded : units_) loaded.unit->reset();
    }

    uint8_t shape(uint32_t instruction) const {
        for (const Shape &each : shapes_) {
            if ((instruction & each.mask) == each.match) return each.bits;
        }
        return 0;
    }

    // `claims` gets one bit for each unit, in the order of loading.
    UnitReply offer(const UnitRequest &request, uint64_t &claims) {
        UnitReply all{};
        claims = 0;
        for (size_t i = 0; i < units_.size(); i++) {
            const UnitReply reply = units_[i].unit->offer(request);
            claims |= uint64_t{reply.claim} << i;
            all.done |= reply.done;
            all.deferred |= reply.deferred;
            all.result |= reply.result;
        }
        return all;
    }

    uint64_t deferred_result() const {
        uint64_t all = 0;
        for (const Loaded &loaded : units_) all |= loaded.unit->deferred_result();
        return all;
    }

    bool clock(const UnitRequest &request) {
        bool any_awake = false;
        for (auto &[unit, awake] : units_) {
            if (request.enabled || awake) awake = unit->clock(request.enabled ? request : kIdle);
            any_awake |= awake;
        }
        return any_awake;
    }

  private:
    static constexpr UnitRequest kIdle{};

    struct Loaded {
        Unit *unit;
        bool awake;
    };
    std::vector<Loaded> units_;
    std::vector<Shape> shapes_;
};
