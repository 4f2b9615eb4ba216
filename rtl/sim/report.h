// The JSON report of a simulation. worker/isebench_worker/pipeline/simulate.py reads it.
#pragma once

#include <optional>
#include <ostream>

#include "accesses.h"
#include "activity.h"
#include "profiler.h"
#include "window.h"

struct Ending {
    const char *outcome;
    uint64_t cycles;
    uint64_t pc; // of the last instruction that began
    uint64_t trap_cause = 0, trap_value = 0;
    uint64_t sp = 0;
};

// What is kept of a first pass, where there are two.
struct ColdPass {
    uint64_t cycles;
    std::vector<uint8_t> job;
};

// Writes nothing the first time, and a comma from then on.
struct Comma {
    const char *text = "";
    friend std::ostream &operator<<(std::ostream &out, Comma &comma) {
        out << comma.text;
        comma.text = ",";
        return out;
    }
};

template <class Counts> void write_counts(std::ostream &out, const Counts &counts) {
    Comma comma;
    out << '[';
    for (const auto count : counts) out << comma << count;
    out << ']';
}

inline void write_hex(std::ostream &out, const uint8_t *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        out << "0123456789abcdef"[data[i] >> 4] << "0123456789abcdef"[data[i] & 15];
    }
}

inline void write_node(std::ostream &out, const Profiler::Node &node) {
    out << R"({"parent":)" << node.parent << R"(,"address":)" << node.function.start
        << R"(,"calls":)" << node.calls << R"(,"events":)";
    write_counts(out, node.events);
    if (node.flash != Flash::Counts{}) write_counts(out << R"(,"flash":)", node.flash);
    Comma words;
    out << R"(,"extension_words":{)";
    for (const auto &[word, count] : node.extension_words) {
        out << words << '"' << word << "\":" << count;
    }
    out << "}}";
}

inline void write_report(std::ostream &out, const Ending &ending, const Window &window,
                         const Profiler &profiler, const Activity &activity,
                         const Accesses &accesses, const std::string &console, const uint8_t *job,
                         size_t job_bytes, const std::optional<ColdPass> &cold) {
    static const char *const kStates[] = {"waiting", "open", "closed"};
    out << R"({"outcome":")" << ending.outcome << R"(","total_cycles":)" << ending.cycles
        << R"(,"pc":)" << ending.pc << R"(,"trap_cause":)" << ending.trap_cause
        << R"(,"trap_value":)" << ending.trap_value << R"(,"window":")"
        << kStates[static_cast<int>(window.state())] << R"(","stack_bytes":)"
        << window.stack_bytes() << R"(,"first_cycle":)" << window.first_cycle() << R"(,"entry_sp":)"
        << window.entry_sp() << R"(,"sp":)" << ending.sp << R"(,"interrupts":)"
        << profiler.interrupts() << R"(,"nodes":[)";
    Comma nodes, costs, units;
    for (const auto &node : profiler.nodes()) write_node(out << nodes, node);
    out << R"(],"addresses":[)";
    uint64_t address = Bus::kRamBase;
    for (const auto &[cycles, executions] : profiler.costs()) {
        if (cycles || executions)
            out << costs << '[' << address << ',' << cycles << ',' << executions << ']';
        address += 2;
    }
    out << R"(],"accesses":{"fetches":)" << accesses.fetches << R"(,"loads":)" << accesses.loads
        << R"(,"stores":)" << accesses.stores << R"(,"flash_loads":)" << accesses.flash_loads;
    write_counts(out << R"(},"bus_toggles":)", activity.toggles());
    out << R"(,"unit_toggles":[)";
    for (const auto &unit : activity.units()) write_counts(out << units, unit.toggles);
    const auto *const text = reinterpret_cast<const uint8_t *>(console.data());
    write_hex(out << R"(],"console":")", text, console.size());
    if (cold) {
        out << R"(","cold_cycles":)" << cold->cycles << R"(,"cold_job":")";
        write_hex(out, cold->job.data(), cold->job.size());
    }
    write_hex(out << R"(","job":")", job, job_bytes);
    out << "\"}\n";
}
