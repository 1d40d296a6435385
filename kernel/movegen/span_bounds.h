// Step 2 of the search: for every span, an equity that no play in it can beat.
#pragma once

#include "movegen/rack_reader.h"

namespace lexiko::LEXIKO_TARGET {

// No tiles are worth less to keep, in whole points.
constexpr int kMinKept = -kMaxKept / kPoint;

// A line that may score more than this could overflow a bound, so it is searched without any.
constexpr Points kMaxBounded = kAlways - Edition::kMaxBonus + kMinKept - 1;

// What the rack can do on each gap of a line. As in a Line, vectors may reach past a field.
struct Fit {
    enum Field : std::uint8_t {
        kTiles,  // the tiles that are allowed there, one bit for each place on the rack
        kCap,    // the highest value among them
        kMain,   // at most what the gap's premium and the run after it add to the main word
        kCross,  // at most what the cross word scores
        kFieldCount
    };

    std::int16_t* field(int which) { return &fields[which * kFieldSize]; }
    const std::int16_t* field(int which) const { return &fields[which * kFieldSize]; }

    alignas(64) std::array<std::int16_t, kFieldCount * kFieldSize + kLanes> fields{};
};

class SpanBounds {
  public:
    // Sixteen first gaps of one line.
    struct Block {
        const Line* line;
        Fit* fit;
        int number;  // of the line
        int first_gap;
    };

    void fill(const Board& board, const RackTable& table, Board::LineSet lines) {
        block_count_ = 0;
        for (lines &= (Board::LineSet{1} << board.line_count()) - 1; lines != 0;) {
            const int number = take_lowest(lines);
            const Line& line = board.line(number);
            blocks[block_count_] = {&line, &fits_[number], number, 0};
            block_count_ += static_cast<int>(line.anchors != 0);
            if (line.gap_count > kLanes && line.anchors != 0)
                blocks[block_count_++] = {&line, &fits_[number], number, kLanes};
        }
        describe_rack(board.edition(), table);
        fill_for<kMaxRack>(table.rack.size());
    }

    // The spans of one size with low <= bound <= high, as their places in `of`.
    std::span<const std::uint16_t> between(int size, int low, int high) {
        // Adding wraps the bounds above `high` round, so that one comparison tests both ends.
        const Lanes lift = splat(kAlways - high);
        const Lanes too_low = splat(kAlways - high + low - 1);
        std::array<std::uint64_t, kMaxSpans / kSpansAtOnce + 2> sets;
        std::array<std::uint16_t, kMaxSpans / kSpansAtOnce + 2> starts;
        std::size_t set_count = 0;
        std::size_t count = 0;
        for (int at = 0; at < block_count_ * kLanes; at += kSpansAtOnce) {
            const auto within = [&](int i) {
                return greater(load(of(size) + at + i * kLanes) + lift, too_low);
            };
            const std::uint64_t spans =
                bits(within(0), within(1)) | std::uint64_t{bits(within(2), within(3))} << 32;
            sets[set_count] = spans;
            starts[set_count] = static_cast<std::uint16_t>(at);
            set_count += static_cast<std::size_t>(spans != 0);
            count += std::popcount(spans);
        }
        // One loop for all sets, since the end of a loop is hard to guess.
        for (std::size_t i = 0, set = 0; i < count; ++i) {
            chosen_[i] = static_cast<std::uint16_t>(starts[set] + take_lowest(sets[set]));
            set += static_cast<std::size_t>(sets[set] == 0);
        }
        return {chosen_.data(), count};
    }

    // The bounds of one size, block after block.
    std::int16_t* of(int size) { return bounds_[size - 1].data(); }

    static constexpr int kMaxBlocks = 2 * 2 * kMaxSize;
    std::array<Block, kMaxBlocks + 1> blocks;
    std::array<int, kMaxRack + 1> highest_of;  // by size
    int highest;

  private:
    static constexpr int kBlocksAtOnce = 4;
    static constexpr int kSpansAtOnce = kBlocksAtOnce * kLanes;
    static constexpr int kMaxSpans = (kMaxBlocks + kBlocksAtOnce) * kLanes;

    struct TileLanes {
        Lanes letter;  // its bit within the field of allowed letters
        Lanes bit;
        Lanes value;
    };
    struct SizeLanes {
        Lanes bit;
        Lanes value_alone;
        Lanes value_any;
        Lanes rest_alone;  // what value_and_kept and the bonus add to the value
        Lanes rest_any;
        Lanes top;  // the highest bounds
    };

    void describe_rack(const Edition& edition, const RackTable& table) {
        for (int i = 0; i < table.rack.size(); ++i) {
            const Tile tile = table.rack[i];
            tiles_[i] = {splat(1 << (tile % 16)), splat(1 << i), splat(edition.values[tile])};
            tile_fields_[i] = (kAllowed + tile / 16) * kFieldSize;
            const int size = i + 1;
            const Best& alone = table.alone[size];
            const Best& any = table.any[size];
            sizes_[i] = {splat(1 << size),
                         splat(alone.value),
                         splat(any.value),
                         splat(alone.value_and_kept - alone.value + edition.bonus(size)),
                         splat(any.value_and_kept - any.value + edition.bonus(size)),
                         splat(kNever)};
        }
    }

    // The size of the rack is a template parameter so that the loops over it unroll.
    template <int kRack>
    void fill_for(int rack_size) {
        if constexpr (kRack > 0) {
            if (rack_size < kRack) return fill_for<kRack - 1>(rack_size);
        }
        for (int i = 0; i < block_count_; ++i) fit_rack<kRack>(blocks[i]);
        for (int i = 0; i < block_count_; ++i) bound<kRack>(i);
        highest = kNever;
        for (int size = 1; size <= kRack; ++size) {
            highest_of[size] = largest(sizes_[size - 1].top);
            highest = std::max(highest, highest_of[size]);
            for (int i = 0; i < kBlocksAtOnce - 1; ++i)
                store(of(size) + (block_count_ + i) * kLanes, splat(kNever));
        }
    }

    template <int kRack>
    void fit_rack(const Block& block) {
        const std::int16_t* board = block.line->field(0) + block.first_gap;
        const auto at = [&](int field) { return load(board + field * kFieldSize); };
        Lanes tiles = splat(0);
        Lanes cap = splat(0);
        for (int i = 0; i < kRack; ++i) {
            const Lanes barred = is_zero(load(board + tile_fields_[i]) & tiles_[i].letter);
            tiles = tiles | unless(barred, tiles_[i].bit);
            cap = max(cap, unless(barred, tiles_[i].value));
        }
        std::int16_t* out = block.fit->field(0) + block.first_gap;
        const Lanes next_run = load(board + kRunScore * kFieldSize + 1);
        store(out + Fit::kTiles * kFieldSize, tiles);
        store(out + Fit::kCap * kFieldSize, cap);
        store(out + Fit::kMain * kFieldSize, cap * at(kLetterExtra) + next_run);
        store(out + Fit::kCross * kFieldSize, cap * at(kCrossMultiplier) + at(kCrossScore));
    }

    // Grows sixteen spans a tile at a time.
    template <int kRack>
    void bound(int number) {
        const Block& block = blocks[number];
        const std::int16_t* board = block.line->field(0) + block.first_gap;
        const std::int16_t* fit = block.fit->field(0) + block.first_gap;
        const Lanes least = splat(block.line->ceiling > kMaxBounded ? kAlways : kNever);
        Lanes sizes = load(board + kSizes * kFieldSize);
        Lanes main = load(board + kRunScore * kFieldSize);
        Lanes through = load(board + kRunLength * kFieldSize);
        Lanes multiplier = splat(1);
        Lanes cross = splat(0);
        Lanes anchored = splat(0);
        for (int i = 0; i < kRack; ++i) {
            SizeLanes& size = sizes_[i];
            through = through | load(board + kRunLength * kFieldSize + i + 1);
            anchored = anchored | load(board + kAnchor * kFieldSize + i);
            sizes = unless(is_zero(load(fit + Fit::kTiles * kFieldSize + i)), sizes);
            multiplier = multiplier * load(board + kWordMultiplier * kFieldSize + i);
            main = main + load(fit + Fit::kMain * kFieldSize + i);
            cross = cross + load(fit + Fit::kCross * kFieldSize + i);

            const Lanes alone = is_zero(through);
            const Lanes bound =
                multiplier * (main + select(alone, size.value_alone, size.value_any)) + cross +
                select(alone, size.rest_alone, size.rest_any);
            const Lanes dead = is_zero(anchored & sizes & size.bit);
            const Lanes result = select(dead, splat(kNever), max(bound, least));
            store(of(i + 1) + number * kLanes, result);
            size.top = max(size.top, result);
        }
    }

    int block_count_ = 0;
    std::array<int, kMaxRack> tile_fields_;  // where in a line's fields each tile has its bit
    std::array<TileLanes, kMaxRack> tiles_;
    std::array<SizeLanes, kMaxRack> sizes_;
    std::array<Fit, 2 * kMaxSize> fits_;
    alignas(64) std::array<std::array<std::int16_t, kMaxSpans>, kMaxRack> bounds_;
    std::array<std::uint16_t, kMaxSpans> chosen_;
};

}  // namespace lexiko::LEXIKO_TARGET
