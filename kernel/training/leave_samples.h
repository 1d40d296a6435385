// The measurements from which leave values and winning chances are learned.
#pragma once

#include "play/engine.h"

namespace lexiko {

// Random racks are tried on the boards of self-play games. Each rack is a fair sample of what
// follows from keeping any of its subsets, and sharing a board cancels that board's luck.
struct LeaveSamples {
    std::vector<Tile> racks;   // full racks, back to back
    std::vector<float> gains;  // the best equity of each, over that of the others on its board

    // For each turn, three numbers: the bag's size, the mover's lead with both players' leaves
    // counted in, and the mover's result (0 a loss, 1 a draw, 2 a win).
    std::vector<std::int32_t> outcomes;
};

LeaveSamples sample_leaves(const Engine& engine, const Style& style, Ending ending,
                           std::uint64_t seed, std::uint64_t start, int games, int racks_per_board);

// Adds each gain to the sum and the count of every subset of its rack. `tally` holds those two
// numbers for each entry of a leave table.
void tally_leaves(const Leaves& layout, int rack_size, const LeaveSamples& samples,
                  std::span<double> tally);

}  // namespace lexiko
