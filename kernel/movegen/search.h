// The search for plays. It is compiled once for each instruction set, in a namespace of that name,
// by a file that first includes generator.h and the matching lanes.
#pragma once

#include "movegen/span_search.h"

namespace lexiko::LEXIKO_TARGET {

class Search final : public Generator {
  public:
    void find_plays(const Board& board, const Rack& rack, const SubsetValues& kept, MoveList& moves,
                    Board::LineSet lines) override {
        // 1. What each subset of the rack spells and is worth.
        table_.fill(board, rack, kept);

        // 2. An upper bound for each span.
        bounds_.fill(board, table_, lines);

        // 3. The spans in bands of falling bound, until none can make the list.
        int high = bounds_.highest;
        for (int band = 1; high >= floor_of(moves); ++band) {
            const int floor = floor_of(moves);
            const int low = band == kMostBands ? floor : band_start(floor, high);
            search_band(board, moves, low, high);
            high = low - 1;
        }
    }

  private:
    // Narrow bands raise the floor sooner, but each costs a pass over the bounds. These values
    // played the most games a second.
    static constexpr int kMostBands = 5;
    static constexpr int kNarrowestBand = 10;

    static int floor_of(const MoveList& moves) {
        return whole_points(std::clamp(moves.floor(), (kNever + 1) * kPoint, kAlways * kPoint));
    }

    static int band_start(int floor, int high) {
        return std::max(floor, high - std::max(kNarrowestBand, (high - std::max(floor, 0)) / 2));
    }

    void search_band(const Board& board, MoveList& moves, int low, int high) {
        for (int size = table_.rack.size(); size >= 1; --size) {
            for (int block = 0; block < bounds_.block_count; block += SpanBounds::kBlocksAtOnce) {
                for (std::uint64_t spans = bounds_.between(size, block, low, high); spans != 0;) {
                    const int span = take_lowest(spans);
                    const int bound = bounds_.of(size, block)[span];
                    if (bound * kPoint < moves.floor() && bound != kAlways) continue;

                    // 4. The plays within a span.
                    const auto [line, first_gap] = bounds_.blocks[block + span / kLanes];
                    SpanSearch(board, table_, moves, bounds_.fits[line], line,
                               first_gap + span % kLanes, size)
                        .run();
                }
            }
        }
    }

    RackTable table_;
    SpanBounds bounds_;
};

}  // namespace lexiko::LEXIKO_TARGET
