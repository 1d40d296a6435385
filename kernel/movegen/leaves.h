// What the tiles kept on the rack are worth.
#pragma once

#include <algorithm>

#include "tiles.h"

namespace lexiko {

// A value for each subset of a rack, by its bits.
using SubsetValues = std::array<std::int32_t, 1 << kMaxRack>;

// A table with every leave up to some size, smallest first. Leaves of one size are in order of
// their last tile, then of the one before. Larger leaves are estimated from the smaller ones.
class Leaves {
  public:
    static constexpr Equity kLimit = 1000 * kPoint;

    // The table must outlive the leaves.
    Leaves(std::span<const std::int32_t> table, int tile_kinds, int largest);

    int tile_kinds() const { return tile_kinds_; }
    int largest() const { return largest_; }
    std::size_t table_size() const { return table_.size(); }

    Equity single(Tile tile) const { return table_[steps_[tile][0]]; }
    Equity pair(Tile a, Tile b) const {
        return table_[steps_[std::min(a, b)][0] + steps_[std::max(a, b)][1]];
    }

    // Where in the table each subset is; 0 for those that are too large.
    void locate(const Rack& rack, SubsetValues& entries) const;

    // Every subset but the whole rack.
    void evaluate(const Rack& rack, SubsetValues& values) const;

  private:
    void extrapolate(int rack_size, SubsetValues& values) const;

    std::span<const std::int32_t> table_;
    int tile_kinds_;
    int largest_;
    // How far on a leave of some size lies once a tile, no lower than its others, is added.
    std::array<std::array<std::int32_t, kMaxRack>, kTileKinds> steps_{};
};

inline constexpr std::array<std::uint8_t, 1 << kMaxRack> kSubsetSizes = [] {
    std::array<std::uint8_t, 1 << kMaxRack> sizes{};
    for (unsigned subset = 0; subset < sizes.size(); ++subset) {
        sizes[subset] = static_cast<std::uint8_t>(std::popcount(subset));
    }
    return sizes;
}();

}  // namespace lexiko
