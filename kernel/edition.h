// The numbers of an edition that scoring needs.
#pragma once

#include <algorithm>
#include <vector>

#include "tiles.h"

namespace lexiko {

struct Edition {
    static constexpr int kMaxValue = 100;
    static constexpr int kMaxMultiplier = 4;
    static constexpr int kMaxBonus = 1000;

    int size;
    int star;  // a square, counted row by row
    std::vector<std::uint8_t> letter_multipliers;
    std::vector<std::uint8_t> word_multipliers;
    std::array<std::uint8_t, kTileKinds> values;  // the blank first
    int rack_size;
    int bingo_tiles;
    int bingo_bonus;

    int value(Tile tile) const { return values[rack_tile_of(tile)]; }

    int value(Tiles tiles) const {
        int sum = 0;
        for (const Tile tile : tiles) sum += value(tile);
        return sum;
    }

    int bonus(int tiles_played) const { return tiles_played >= bingo_tiles ? bingo_bonus : 0; }

    void check() const {
        const auto multiplies = [](int factor) { return factor >= 1 && factor <= kMaxMultiplier; };
        require(size >= 2 && size <= kMaxSize, "a board has 2 to 21 squares a side");
        const int squares = size * size;
        require(star >= 0 && star < squares, "the star is off the board");
        for (const auto* multipliers : {&letter_multipliers, &word_multipliers}) {
            require(std::ssize(*multipliers) == squares, "each square needs its multipliers");
            require(std::ranges::all_of(*multipliers, multiplies), "a multiplier is 1 to 4");
        }
        require(std::ranges::max(values) <= kMaxValue, "a tile is worth 0 to 100");
        require(rack_size >= 1 && rack_size <= kMaxRack, "a rack holds 1 to 10 tiles");
        require(bingo_bonus >= 0 && bingo_bonus <= kMaxBonus, "the bingo bonus is 0 to 1000");
    }
};

}  // namespace lexiko
