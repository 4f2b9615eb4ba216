// A RISC-V ELF file: its segments and the extents of its functions.
#pragma once

#include <elf.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "bus.h"

struct Extent {
    uint64_t start, end;
    bool contains(uint64_t address) const { return address - start < end - start; }
};

class ElfFile {
  public:
    explicit ElfFile(const std::string &path) {
        std::ifstream file(path, std::ios::binary);
        if (!file) throw std::runtime_error("cannot open " + path);
        image_.assign(std::istreambuf_iterator<char>(file), {});
        // Up to the machine, both classes have the same header.
        const auto header = read<Elf32_Ehdr>(0);
        if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_machine != EM_RISCV) {
            throw std::runtime_error("not a RISC-V ELF file");
        }
        is_64_bit_ = header.e_ident[EI_CLASS] == ELFCLASS64;
    }

    void load(Bus &bus) const {
        is_64_bit_ ? load<Elf64_Ehdr, Elf64_Phdr>(bus) : load<Elf32_Ehdr, Elf32_Phdr>(bus);
    }

    // In order of address.
    std::vector<Extent> functions() const {
        return is_64_bit_ ? functions<Elf64_Ehdr, Elf64_Shdr, Elf64_Sym>()
                          : functions<Elf32_Ehdr, Elf32_Shdr, Elf32_Sym>();
    }

    // The sections of code, and if asked those of constants too.
    std::vector<Extent> read_only(bool with_constants) const {
        return is_64_bit_ ? read_only<Elf64_Ehdr, Elf64_Shdr>(with_constants)
                          : read_only<Elf32_Ehdr, Elf32_Shdr>(with_constants);
    }

  private:
    // The core fetches past its last instruction, and those bytes count towards the toggles.
    static constexpr uint64_t kPrefetched = 16;

    template <class Header, class Segment> void load(Bus &bus) const {
        const auto header = read<Header>(0);
        for (uint64_t i = 0; i < header.e_phnum; i++) {
            const auto segment = read<Segment>(header.e_phoff + i * header.e_phentsize);
            if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
            // Segments come in order of address, so this clears nothing that is already loaded.
            const uint64_t cleared = segment.p_memsz + (segment.p_flags & PF_X ? kPrefetched : 0);
            std::memset(bus.span(segment.p_paddr, cleared), 0, cleared);
            copy(bus.span(segment.p_paddr, segment.p_filesz), segment.p_offset, segment.p_filesz);
        }
    }

    template <class Header, class Section, class Symbol> std::vector<Extent> functions() const {
        const auto header = read<Header>(0);
        std::vector<Extent> found;
        for (uint64_t i = 0; i < header.e_shnum; i++) {
            const auto section = read<Section>(header.e_shoff + i * header.e_shentsize);
            if (section.sh_type != SHT_SYMTAB) continue;
            for (uint64_t offset = 0; offset < section.sh_size; offset += sizeof(Symbol)) {
                const auto symbol = read<Symbol>(section.sh_offset + offset);
                if (ELF32_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_size == 0) continue;
                found.push_back({symbol.st_value, uint64_t{symbol.st_value} + symbol.st_size});
            }
        }
        std::sort(found.begin(), found.end(), [](Extent a, Extent b) { return a.start < b.start; });
        return found;
    }

    template <class Header, class Section>
    std::vector<Extent> read_only(bool with_constants) const {
        const auto header = read<Header>(0);
        std::vector<Extent> found;
        for (uint64_t i = 0; i < header.e_shnum; i++) {
            const auto section = read<Section>(header.e_shoff + i * header.e_shentsize);
            if ((section.sh_flags & (SHF_ALLOC | SHF_WRITE)) != SHF_ALLOC) continue;
            if (with_constants || section.sh_flags & SHF_EXECINSTR)
                found.push_back({section.sh_addr, uint64_t{section.sh_addr} + section.sh_size});
        }
        return found;
    }

    void copy(void *to, uint64_t offset, uint64_t bytes) const {
        if (offset + bytes > image_.size()) throw std::runtime_error("the ELF file is cut short");
        std::memcpy(to, image_.data() + offset, bytes);
    }

    template <class Record> Record read(uint64_t offset) const {
        Record record;
        copy(&record, offset, sizeof record);
        return record;
    }

    std::string image_;
    bool is_64_bit_;
};
