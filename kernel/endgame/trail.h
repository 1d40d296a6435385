// The positions from the root of a search down to the one that it is looking at.
//
// A step costs only a few keys and masks. The full board, which the generator needs, catches up
// when it is asked for.
#pragma once

#include "endgame/play.h"
#include "movegen/board.h"

namespace lexiko::endgame {

using Hash = std::uint64_t;
constexpr int kMaxLines = 2 * kMaxSize;
constexpr int kMaxBag = 2;

// A pass hands over the same position, so whoever passed once will pass again. Any number of
// passes in hand, from two up, thus gives a position the same value, and two is the quickest.
constexpr int kPassesAfterPlay = 2;

// Every tile, each with the passes that may come before it.
constexpr int kMaxPlies = (2 * kMaxRack + kMaxBag + 1) * (kPassesAfterPlay + 1);

struct Hand {
    Hand() = default;
    Hand(const Edition& edition, const Rack& tiles);

    Rack rack;
    int value = 0;
    Hash key = 0;
};

// Where the tiles are that are not on the board.
struct Deal {
    Hand mover;
    Hand other;
    int passes_left = kPassesAfterPlay;  // the last of them ends the game
    int bag_size = 0;
    std::array<Tile, kMaxBag> bag{};  // drawn from the back
};

class Trail {
  public:
    explicit Trail(const Board& root);

    // Goes back to the root's board, with some plays laid on it.
    void start(const Deal& deal, std::span<const Play> laid = {});

    void push(const Play& play);
    void pop();

    int ply() const { return ply_; }
    int size() const { return size_; }
    int line_count() const { return 2 * size_; }
    const Deal& deal() const { return steps_[ply_].deal; }
    Hash key() const;

    // Lines with equal keys have the same tiles and cross words, and so the same plays.
    Hash line_key(int line) const { return layout().line_keys[line]; }

    // The empty squares, by line, on which a tile would block a play or change its score.
    void mark_zone(const Play& play, std::span<Places> zone) const;

    const Board& board();

  private:
    // The board after some number of plays.
    struct Layout {
        Play last;
        Hash key;
        std::array<Hash, kMaxLines> line_keys;
        std::array<Places, kMaxLines> filled;
    };
    struct Step {
        Deal deal;
        int plays;
    };
    struct Stage {
        Board board;
        Board::LineSet differences;  // from the stage before
    };

    const Layout& layout() const { return layouts_[steps_[ply_].plays]; }
    int crossing(int line, int place) const { return line < size_ ? size_ + place : place; }
    int place_on_crossing(int line) const { return line < size_ ? line : line - size_; }

    void follow(int plays, const Play& play);
    void lay(const Play& play, Layout& layout);
    void touch_ends(Layout& layout, int line, int place) const;

    const Edition* edition_;
    int size_;
    int ply_ = 0;
    std::array<Step, kMaxPlies + 1> steps_{};
    std::vector<Layout> layouts_;
    std::array<std::array<Hash, kMaxSize>, kMaxLines> tile_keys_{};  // of the tiles laid since
    std::vector<Stage> stages_;
    int staged_ = 0;  // the plays that the stages agree with
};

}  // namespace lexiko::endgame
