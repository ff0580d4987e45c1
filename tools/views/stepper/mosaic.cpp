#include "tools/views/stepper/mosaic.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace tracecmp::views::stepper {
namespace {

constexpr unsigned side = 8;
constexpr std::array<unsigned, 3> channels{16, 8, 0};

/// A character, and a bit for each sample that its ink covers.
struct Block {
    std::string_view glyph;
    std::uint64_t mask;
};

constexpr std::uint64_t bottom(unsigned eighths) { return ~0ULL << (side * (side - eighths)); }
constexpr std::uint64_t left(unsigned eighths) {
    return 0x0101010101010101ULL * ((1U << eighths) - 1);
}

// The other blocks are these with ink and paper exchanged.
constexpr auto blocks = std::to_array<Block>({
    {"▄", bottom(4)},
    {"▌", left(4)},
    {"▁", bottom(1)},
    {"▂", bottom(2)},
    {"▃", bottom(3)},
    {"▅", bottom(5)},
    {"▆", bottom(6)},
    {"▇", bottom(7)},
    {"▏", left(1)},
    {"▎", left(2)},
    {"▍", left(3)},
    {"▋", left(5)},
    {"▊", left(6)},
    {"▉", left(7)},
    {"▖", bottom(4) & left(4)},
    {"▗", bottom(4) & ~left(4)},
    {"▘", ~bottom(4) & left(4)},
    {"▝", ~bottom(4) & ~left(4)},
    {"▚", bottom(4) ^ left(4)},
});

int channel(Rgb color, unsigned shift) { return static_cast<int>(color >> shift & 0xFFU); }

int distance(Rgb a, Rgb b) {
    int sum = 0;
    for (const unsigned shift : channels) sum += std::abs(channel(a, shift) - channel(b, shift));
    return sum;
}

/// The samples of one colour.
struct Patch {
    Rgb color;
    std::uint64_t mask;
};

std::vector<Patch> patches_of(const Picture& picture, int column, int row) {
    std::vector<Patch> patches;
    for (unsigned y = 0; y < side; ++y) {
        for (unsigned x = 0; x < side; ++x) {
            const Rgb color = picture(column + (x + 0.5) / side, row + (y + 0.5) / side);
            auto patch = std::ranges::find(patches, color, &Patch::color);
            if (patch == patches.end()) patch = patches.insert(patch, {color, 0});
            patch->mask |= 1ULL << (y * side + x);
        }
    }
    return patches;
}

struct Match {
    Rgb color = 0;
    int error = std::numeric_limits<int>::max();
};

/// Which of the cell's own colours best stands for `area`. A mixture would blur the edges.
Match match(const std::vector<Patch>& patches, std::uint64_t area) {
    Match best;
    for (const Patch& candidate : patches) {
        int error = 0;
        for (const Patch& patch : patches)
            error += std::popcount(patch.mask & area) * distance(patch.color, candidate.color);
        if (error < best.error) best = {candidate.color, error};
    }
    return best;
}

} // namespace

Span mosaic_cell(const Picture& picture, int column, int row) {
    const std::vector<Patch> patches = patches_of(picture, column, row);
    Span best{" ", {.paper = patches.front().color}};
    if (patches.size() == 1) return best;
    int least = std::numeric_limits<int>::max();
    for (const auto& [glyph, mask] : blocks) {
        const Match ink = match(patches, mask);
        const Match paper = match(patches, ~mask);
        if (ink.error + paper.error >= least) continue;
        least = ink.error + paper.error;
        best = {std::string{glyph}, {ink.color, paper.color}};
    }
    return best;
}

Span shaded_cell(const Picture& picture, int column, int row, Rgb paper) {
    constexpr std::array<const char*, 5> shades{" ", "░", "▒", "▓", "█"};
    constexpr int per_shade = 140;
    const int far = distance(picture(column + 0.5, row + 0.5), paper);
    return {shades.begin()[std::min((far + per_shade - 1) / per_shade, 4)], {.paper = paper}};
}

Rgb blend(Rgb from, Rgb to, double share) {
    Rgb mixed = 0;
    for (const unsigned shift : channels)
        mixed |= static_cast<Rgb>(
                     std::lround(std::lerp(channel(from, shift), channel(to, shift), share)))
                 << shift;
    return mixed;
}

} // namespace tracecmp::views::stepper
