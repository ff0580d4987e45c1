#include "tools/inspect/memory.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include <link.h>

namespace tracecmp::inspect {
namespace {

struct Image {
    struct Segment : Block {
        bool executable = false;
        bool writable = false;
    };
    Address bias = 0;
    std::vector<Segment> segments;
};

const Image& image() {
    static const Image program = [] {
        Image first;
        // The loader lists the program before its libraries.
        const auto take_first = [](dl_phdr_info* info, std::size_t /*size*/, void* result) {
            Image& found = *static_cast<Image*>(result);
            found.bias = info->dlpi_addr;
            for (const auto& header : std::span{info->dlpi_phdr, info->dlpi_phnum}) {
                if (header.p_type != PT_LOAD) continue;
                found.segments.push_back({{found.bias + header.p_vaddr, header.p_memsz},
                                          (header.p_flags & PF_X) != 0,
                                          (header.p_flags & PF_W) != 0});
            }
            return 1;
        };
        dl_iterate_phdr(take_first, &first);
        return first;
    }();
    return program;
}

const Image::Segment* segment_at(Address address, std::size_t bytes) {
    const auto found = std::ranges::find_if(
        image().segments, [&](const Block& segment) { return segment.holds(address, bytes); });
    return found == image().segments.end() ? nullptr : &*found;
}

/// A pool's free frames and the gaps between globals are readable, but poisoned.
[[gnu::no_sanitize("address")]] char peek(Address address) {
    return *reinterpret_cast<const volatile char*>(address); // NOLINT(*-no-int-to-ptr)
}

} // namespace

Address load_bias() { return image().bias; }

bool is_code(Address address) {
    const Image::Segment* segment = segment_at(address, 1);
    return segment != nullptr && segment->executable;
}

bool is_constant(Address address, std::size_t bytes) {
    const Image::Segment* segment = segment_at(address, bytes);
    return segment != nullptr && !segment->writable;
}

Address word_at(Address address) {
    std::array<char, sizeof(Address)> bytes{};
    for (char& byte : bytes) byte = peek(address++);
    return std::bit_cast<Address>(bytes);
}

bool Memory::readable(Address address, std::size_t bytes) const {
    const std::optional<Block> block = block_at(address);
    return block ? block->holds(address, bytes) : segment_at(address, bytes) != nullptr;
}

std::optional<std::string> Memory::bytes(Address address, std::size_t count) const {
    if (!readable(address, count)) return {};
    std::string copy(count, '\0');
    for (char& byte : copy) byte = peek(address++);
    return copy;
}

std::optional<std::uint64_t> Memory::number(Address address, std::size_t size) const {
    const std::optional<std::string> read = bytes(address, size);
    if (!read || size > sizeof(std::uint64_t) || !std::has_single_bit(size)) return {};
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t number = 0;
    std::memcpy(&number, read->data(), size);
    return number;
}

bool Memory::is_unwritten(Address address, std::size_t count) const {
    if (count == 0 || !readable(address, count)) return false;
    for (const Address end = address + count; address < end; ++address) {
        if (static_cast<unsigned char>(peek(address)) != unwritten) return false;
    }
    return true;
}

} // namespace tracecmp::inspect
