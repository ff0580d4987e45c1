// What may be read. A frame can hold any pointer, dangling ones too, so an address is followed only
// into a heap block that is known to be alive, or into the program's own image.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace tracecmp::inspect {

using Address = std::uintptr_t;

inline Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }

/// A frame starts out filled with this, so anything else that is read there was really written.
inline constexpr unsigned char unwritten = 0xA5;

struct Block {
    Address start = 0;
    std::size_t size = 0;

    [[nodiscard]] bool holds(Address address, std::size_t bytes) const {
        return address >= start && bytes <= size && address - start <= size - bytes;
    }
    [[nodiscard]] Address end() const { return start + size; }
    [[nodiscard]] bool overlaps(Block other) const {
        return start < other.end() && other.start < end();
    }
    bool operator==(const Block&) const = default;
};

/// The one that holds `address`. `blocks` maps the start of each to something with its `bytes`.
std::optional<Block> block_among(const auto& blocks, Address address) {
    auto found = blocks.upper_bound(address);
    if (found == blocks.begin()) return {};
    --found;
    const Block block{found->first, found->second.bytes};
    return block.holds(address, 1) ? std::optional{block} : std::nullopt;
}

/// How far the program was moved from the addresses that its file gives.
Address load_bias();

/// Whether the address is in the program's own instructions.
bool is_code(Address address);

/// Whether these bytes are in the part of the program's image that never changes.
bool is_constant(Address address, std::size_t bytes);

/// Reads memory that is known to be mapped, even where a sanitizer has poisoned it.
Address word_at(Address address);

class Memory {
public:
    /// Gives the live heap block that holds an address, if one does.
    using BlockFinder = std::function<std::optional<Block>(Address)>;

    explicit Memory(BlockFinder find_block) : find_block_{std::move(find_block)} {}

    [[nodiscard]] std::optional<Block> block_at(Address address) const {
        return find_block_(address);
    }
    [[nodiscard]] bool readable(Address address, std::size_t bytes) const;

    /// Each is empty unless all that it asks for is readable.
    [[nodiscard]] std::optional<std::string> bytes(Address address, std::size_t count) const;
    /// An unsigned integer of 1, 2, 4 or 8 bytes.
    [[nodiscard]] std::optional<std::uint64_t> number(Address address, std::size_t size) const;
    [[nodiscard]] std::optional<Address> pointer(Address address) const {
        return number(address, sizeof(Address));
    }

    /// Whether all of these bytes still hold the fill.
    [[nodiscard]] bool is_unwritten(Address address, std::size_t count) const;

private:
    BlockFinder find_block_;
};

} // namespace tracecmp::inspect
