// A zero-delay, two-valued netlist interpreter. Bit n of each net's word belongs to lane n, so it
// runs 64 copies of the chip at once.
//
// It reads what worker/isebench_worker/synthesis/energy/gates.py writes, a record a line:
//
//   nets COUNT
//   port NAME VALUE WIDTH NET...
//   gate OUTPUT TRUTH INPUTS NET...    each after those that drive it
//   delays PS...                       of that gate: from each input to a fall, then to a rise
//   domain ENABLE                      a clock, which the flip-flops that follow share
//   flop STATE TRUTH INPUTS NET...
//   forced TRUTH                       when that flip-flop is cleared or preset without a clock
//
// Net 0 is low and net 1 is high.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <istream>
#include <map>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

using Lanes = uint64_t;
constexpr unsigned kLanes = 64;
constexpr Lanes kAllLanes = ~Lanes{0};

template <class Visit> void for_each_lane(Lanes lanes, Visit visit) {
    for (; lanes; lanes &= lanes - 1) visit(static_cast<unsigned>(__builtin_ctzll(lanes)));
}

class Netlist {
  public:
    static constexpr unsigned kMaxInputs = 6;
    using Port = std::vector<uint32_t>;

    struct Gate {
        uint64_t truth;
        uint32_t output, arity;
        std::array<uint32_t, kMaxInputs> inputs{};
        std::array<std::array<uint32_t, 2>, kMaxInputs> delays{};
        uint64_t forced = 0;
    };

    // Gates of one function, none of which drives another. Each is its output, then its inputs.
    struct Run {
        uint64_t truth;
        uint32_t arity;
        std::vector<uint32_t> nets{};
    };

    struct Domain {
        uint32_t enable;
        std::vector<Gate> flops{};
        std::vector<Run> runs{};
    };

    explicit Netlist(std::istream &in) {
        size_t count = 0;
        std::string keyword;
        if (!(in >> keyword >> count) || count < 2) throw std::runtime_error("no netlist");
        values_.resize(count);
        values_[1] = kAllLanes;
        while (in >> keyword) read_record(keyword, in);
        runs_ = in_runs(gates_);
        for (Domain &domain : domains_) domain.runs = in_runs(domain.flops);
    }

    const Port &port(const std::string &name) const {
        if (!ports_.count(name)) throw std::runtime_error("the netlist has no port " + name);
        return ports_.at(name);
    }

    uint32_t get(const Port &nets, unsigned lane) const {
        uint32_t value = 0;
        for (size_t bit = 0; bit < nets.size(); bit++)
            value |= (values_[nets[bit]] >> lane & 1) << bit;
        return value;
    }

    void set(const Port &nets, uint64_t value, Lanes lanes = kAllLanes) {
        for (size_t bit = 0; bit < nets.size(); bit++) {
            Lanes &net = values_[nets[bit]];
            net ^= (net ^ -(value >> bit & 1)) & lanes;
        }
    }

    // A rising edge. Flip-flops read pins and write states, so their order does not matter.
    void clock() {
        for (const Domain &domain : domains_) {
            if (const Lanes lanes = values_[domain.enable]) evaluate<true>(domain.runs, lanes);
        }
    }

    // Clears and presets, which reach a flip-flop whose clock is stopped. The lanes must be alike.
    void force() {
        for (const Domain &domain : domains_) {
            for (const Gate &flop : domain.flops) {
                const unsigned row = row_of(flop, values_, 0);
                if (flop.forced >> row & 1) values_[flop.output] = -(flop.truth >> row & 1);
            }
        }
    }

    void settle() { evaluate<false>(runs_, kAllLanes); }

    static unsigned row_of(const Gate &gate, const std::vector<Lanes> &values, unsigned lane) {
        unsigned row = 0;
        for (unsigned i = 0; i < gate.arity; i++) row |= (values[gate.inputs[i]] >> lane & 1) << i;
        return row;
    }

    const std::vector<Lanes> &values() const { return values_; }
    const std::vector<Gate> &gates() const { return gates_; }
    const std::vector<Domain> &domains() const { return domains_; }

  private:
    // The function whose algebraic normal form has the coefficients `terms`.
    template <unsigned Arity> static Lanes polynomial(const Lanes *terms, const Lanes *inputs) {
        if constexpr (Arity == 0) {
            return *terms;
        } else {
            const Lanes with_last = polynomial<Arity - 1>(terms + (1 << (Arity - 1)), inputs);
            return polynomial<Arity - 1>(terms, inputs) ^ (inputs[Arity - 1] & with_last);
        }
    }

    template <bool Masked, unsigned Arity> void evaluate(const Run &run, Lanes lanes) {
        if constexpr (Arity < kMaxInputs) {
            if (run.arity != Arity) return evaluate<Masked, Arity + 1>(run, lanes);
        }
        std::array<Lanes, 1 << Arity> terms;
        for (unsigned i = 0; i < terms.size(); i++) terms[i] = -(run.truth >> i & 1);
        Lanes *const value = values_.data();
        const uint32_t *const end = run.nets.data() + run.nets.size();
        for (const uint32_t *net = run.nets.data(); net != end; net += Arity + 1) {
            std::array<Lanes, Arity + 1> inputs{};
            for (unsigned i = 0; i != Arity; i++) inputs[i] = value[net[i + 1]];
            const Lanes result = polynomial<Arity>(terms.data(), inputs.data());
            value[*net] = Masked ? (result & lanes) | (value[*net] & ~lanes) : result;
        }
    }

    template <bool Masked> void evaluate(const std::vector<Run> &runs, Lanes lanes) {
        for (const Run &run : runs) evaluate<Masked, 0>(run, lanes);
    }

    // A run's truth table is in algebraic normal form.
    std::vector<Run> in_runs(const std::vector<Gate> &gates) const {
        std::vector<uint32_t> levels(values_.size());
        std::map<std::tuple<uint32_t, uint32_t, uint64_t>, std::vector<uint32_t>> alike;
        for (const Gate &gate : gates) {
            uint32_t level = 0;
            for (const uint32_t net : gate.inputs) level = std::max(level, levels[net]);
            levels[gate.output] = level + 1;
            auto &nets = alike[{level, gate.arity, gate.truth}];
            nets.push_back(gate.output);
            nets.insert(nets.end(), gate.inputs.begin(), gate.inputs.begin() + gate.arity);
        }
        std::vector<Run> runs;
        for (const auto &[key, nets] : alike) {
            auto [level, arity, truth] = key;
            for (unsigned bit = 1; bit < 1u << arity; bit *= 2) {
                for (unsigned row = 0; row < 1u << arity; row++) {
                    if (row & bit) truth ^= (truth >> (row ^ bit) & 1) << row;
                }
            }
            runs.push_back({truth, arity, nets});
        }
        return runs;
    }

    void read_record(const std::string &keyword, std::istream &in) {
        if (keyword == "port") {
            read_port(in);
        } else if (keyword == "gate") {
            gates_.push_back(read_gate(in));
        } else if (keyword == "delays" && !gates_.empty()) {
            Gate &gate = gates_.back();
            for (uint32_t i = 0; i < gate.arity; i++) in >> gate.delays[i][0] >> gate.delays[i][1];
        } else if (keyword == "domain") {
            domains_.push_back({read_net(in)});
        } else if (keyword == "flop" && !domains_.empty()) {
            domains_.back().flops.push_back(read_gate(in));
        } else if (keyword == "forced" && !domains_.empty() && !domains_.back().flops.empty()) {
            in >> domains_.back().flops.back().forced;
        } else {
            throw std::runtime_error("the netlist has a stray " + keyword);
        }
    }

    uint32_t read_net(std::istream &in) const {
        uint32_t net;
        if (!(in >> net) || net >= values_.size()) throw std::runtime_error("a net is unknown");
        return net;
    }

    Gate read_gate(std::istream &in) const {
        Gate gate{0, read_net(in), 0};
        in >> gate.truth >> gate.arity;
        for (uint32_t i = 0; i < gate.arity; i++) gate.inputs.at(i) = read_net(in);
        return gate;
    }

    void read_port(std::istream &in) {
        std::string name;
        uint64_t value = 0;
        size_t width = 0;
        in >> name >> value >> width;
        Port &nets = ports_[name];
        while (nets.size() < width) nets.push_back(read_net(in));
        if (value) set(nets, value);
    }

    std::vector<Lanes> values_;
    std::map<std::string, Port> ports_;
    std::vector<Gate> gates_;
    std::vector<Run> runs_;
    std::vector<Domain> domains_;
};
