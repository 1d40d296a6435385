#include "endgame/trail.h"

#include <utility>

namespace lexiko::endgame {
namespace {

constexpr int kMaxPlays = 2 * kMaxRack + kMaxBag;

// Keys of different kinds of thing come from different streams.
enum Stream : std::uint8_t { kRackTile = 1, kBoardTile, kLine, kDeal };

constexpr Hash key_for(Stream stream, Hash number) { return stir(number << 8 | stream); }

constexpr std::array<Hash, kTileKinds> kRackKeys = [] {
    std::array<Hash, kTileKinds> keys{};
    for (int tile = 0; tile < kTileKinds; ++tile) keys[tile] = key_for(kRackTile, tile);
    return keys;
}();

// The empty places on both sides of the run through a filled place. They may be off the board.
std::pair<int, int> ends_of_run(Places filled, int place) {
    const int before = static_cast<int>(std::bit_width(~filled & ((1U << place) - 1))) - 1;
    return {before, place + std::countr_one(filled >> place)};
}

}  // namespace

Hand::Hand(const Edition& edition, const Rack& tiles) : rack(tiles) {
    for (const Tile tile : rack.tiles()) {
        value += edition.values[tile];
        key += kRackKeys[tile];
    }
}

Trail::Trail(const Board& root)
    : edition_(&root.edition()), size_(root.size()), layouts_(kMaxPlays + 1) {
    stages_.reserve(kMaxPlays + 1);
    stages_.push_back({root, 0});
    for (int line = 0; line < line_count(); ++line) {
        layouts_[0].line_keys[line] = key_for(kLine, line);
        for (int place = 0; place < size_; ++place) {
            if (root.line(line).tiles[place] != kEmpty) layouts_[0].filled[line] |= 1U << place;
        }
    }
}

void Trail::start(const Deal& deal, std::span<const Play> laid) {
    layouts_.resize(std::max(layouts_.size(), laid.size() + kMaxPlays + 1));
    ply_ = 0;
    steps_[0] = {deal, 0};
    for (const Play& play : laid) follow(steps_[0].plays++, play);
}

void Trail::push(const Play& play) {
    const Step& before = steps_[ply_];
    Step& step = steps_[++ply_] = before;
    Deal& deal = step.deal;
    std::swap(deal.mover, deal.other);
    if (play.is_pass()) {
        --deal.passes_left;
        return;
    }
    deal.passes_left = kPassesAfterPlay;
    Rack rack = deal.other.rack.without(play.used);
    while (deal.bag_size > 0 && rack.size() < edition_->rack_size) {
        rack.add(std::exchange(deal.bag[--deal.bag_size], Tile{0}));
    }
    deal.other = {*edition_, rack};

    follow(step.plays++, play);
}

// Makes the layout that comes after so many plays.
void Trail::follow(int plays, const Play& play) {
    Layout& layout = layouts_[plays + 1];
    if (layout.last != play) staged_ = std::min(staged_, plays);
    layout = layouts_[plays];
    lay(play, layout);
}

void Trail::pop() { --ply_; }

Hash Trail::key() const {
    const Deal& now = deal();
    Hash rest = now.passes_left << 8 | now.bag_size;
    for (const Tile tile : now.bag) rest = rest << 8 | tile;
    return layout().key + now.mover.key + stir(now.other.key + key_for(kDeal, rest));
}

void Trail::lay(const Play& play, Layout& layout) {
    layout.last = play;
    const int across = place_on_crossing(play.line);
    layout.filled[play.line] |= play.places;
    const Tile* tile = play.tiles.data();
    for (Places rest = play.places; rest != 0; ++tile) {
        const int place = take_lowest(rest);
        const int other = crossing(play.line, place);
        const Hash key =
            key_for(kBoardTile, stages_[0].board.square(play.line, place) << 8 | *tile);
        tile_keys_[play.line][place] = tile_keys_[other][across] = key;
        layout.key += key;
        layout.line_keys[play.line] += key;
        layout.line_keys[other] += key;
        layout.filled[other] |= 1U << across;
        touch_ends(layout, other, across);
    }
    touch_ends(layout, play.line, std::countr_zero(play.places));
}

// A run that has grown is a new cross word for the lines that pass its two ends.
void Trail::touch_ends(Layout& layout, int line, int place) const {
    const auto [before, after] = ends_of_run(layout.filled[line], place);
    Hash run = line;
    const Places inside = (1U << after) - (1U << (before + 1));
    for (Places laid = inside & ~layouts_[0].filled[line]; laid != 0;) {
        run += tile_keys_[line][take_lowest(laid)];
    }
    run = stir(run);
    if (before >= 0) layout.line_keys[crossing(line, before)] += run;
    if (after < size_) layout.line_keys[crossing(line, after)] += run;
}

void Trail::mark_zone(const Play& play, std::span<Places> zone) const {
    const auto mark = [&](int line, int place) {
        if (place < 0 || place >= size_) return;
        zone[line] |= 1U << place;
        zone[crossing(line, place)] |= 1U << place_on_crossing(line);
    };
    const auto mark_ends = [&](int line, Places added) {
        const auto [before, after] =
            ends_of_run(layout().filled[line] | added, std::countr_zero(added));
        mark(line, before);
        mark(line, after);
    };
    mark_ends(play.line, play.places);
    for (Places rest = play.places; rest != 0;) {
        const int place = take_lowest(rest);
        mark(play.line, place);
        mark_ends(crossing(play.line, place), 1U << place_on_crossing(play.line));
    }
}

const Board& Trail::board() {
    const int plays = steps_[ply_].plays;
    for (; staged_ < plays; ++staged_) {
        const std::size_t next = staged_ + 1;
        if (next == stages_.size()) stages_.push_back({stages_.back().board, 0});
        Stage& stage = stages_[next];
        const Board::LineSet restored = stage.differences;
        stage.board.restore(stages_[staged_].board, restored);
        stage.differences = stage.board.place(move_of(layouts_[next].last));
        if (next + 1 < stages_.size())
            stages_[next + 1].differences |= restored | stage.differences;
    }
    return stages_[plays].board;
}

}  // namespace lexiko::endgame
