#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>

#include "coroutines/engine/allocation_label.hpp"
#include "coroutines/engine/coroutine_id.hpp"

namespace tracecmp::engine {

/// Room for one T per slot, which grows without moving any. A routine may start others while it
/// runs, and must not be moved from under itself. (std::deque promises that, but indexes slowly.)
///
/// It does not know which slots are filled: its user must destroy what it has emplaced.
template <class T> class SlotArray {
public:
    T& operator[](Slot slot) { return cell(slot).value; }

    void make_room_for(Slot slot) {
        while (slot / chunk_size >= chunks_.size()) add_chunk();
    }
    template <class... Arguments> T& emplace(Slot slot, Arguments&&... arguments) {
        return *std::construct_at(&cell(slot).value, std::forward<Arguments>(arguments)...);
    }

private:
    /// Room for a T that may not be there: a std::optional without its flag.
    union Cell {
        Cell() {}
        ~Cell() {}
        T value;
    };

    static constexpr std::size_t chunk_size = 1024;
    using Chunk = std::array<Cell, chunk_size>;

    Cell& cell(Slot slot) { return (*chunks_[slot / chunk_size])[slot % chunk_size]; }

    [[gnu::noinline]] void add_chunk() {
        const AllocationLabel label{Purpose::engine};
        chunks_.push_back(std::make_unique<Chunk>());
    }

    EngineVector<std::unique_ptr<Chunk>> chunks_;
};

} // namespace tracecmp::engine
