// The search of a game in which both players see every tile.
//
// It only ever asks whether a move reaches a target. It is limited by *effort*, not by depth: the
// most promising move of a position is free, the second costs 1, the next two cost 2, the next four
// 3, and so on. So every line runs to the end of the game, an effort of 0 is a greedy playout, and
// an answer is proved if no move that mattered was too dear to try.
#pragma once

#include <exception>

#include "endgame/memo.h"
#include "endgame/race.h"

namespace lexiko::endgame {

// Leaves no move out.
constexpr int kFullEffort = 255;

// What is left for the move of some rank. Below 0, the move is not tried.
inline int effort_for(std::size_t rank, int effort) {
    return effort == kFullEffort ? effort : effort - static_cast<int>(std::bit_width(rank));
}

struct Settings {
    std::size_t table_bytes;
    std::size_t cache_bytes;       // for each thread
    std::uint64_t most_positions;  // for each thread
    bool shortcuts;  // whether a move is ruled out unseen if it lets the opponent go out
    bool portable;
};

// Thrown when a search must end. One with no effort is short, and always finishes.
struct Stopped : std::exception {};

class Search {
  public:
    Search(const Board& board, const Settings& settings, Memo& memo, const std::atomic<bool>& stop);

    // Names the position that the calls below are about.
    void start(const Deal& deal, std::span<const Play> laid = {}) { trail_.start(deal, laid); }

    // What the position seems to be worth: at least this if it reaches the target, else at most.
    int guess(int target, int effort) { return probe(target, effort).value; }

    // Every play and the pass, the most promising first.
    std::vector<Play> moves();

    // Whether a move is worth the target or more. What comes to light goes into `value`.
    bool reaches(const Play& move, Value& value, int target, int effort);

    // Closes in on what a move is worth, starting from the estimate.
    void measure(const Play& move, Value& value, int effort);

    // A move and what follows it, to the end of the game. With an exact value, the line has it.
    std::vector<Play> line_after(const Play& move, const Value& value);

    bool must_stop() const {
        return stop_.load(std::memory_order_relaxed) || positions_ >= settings_.most_positions;
    }
    std::uint64_t positions() const { return positions_; }

  private:
    // At least `value` if that reaches the target, and otherwise at most `value`.
    struct Bound {
        int value;
        bool proved;
    };
    struct Option {
        Play play;
        std::uint32_t number;  // among the plays of its line
        int promise;           // at first its ceiling
    };
    // The state of the search in one position.
    struct Node {
        int target;
        int effort;
        Note note;
        Bound best = {-kInfinite, true};
        Play move = {};  // that gave `best`

        bool reached() const { return best.value >= target; }
    };

    bool ends_game(const Play& move) const;
    Bound try_move(const Play& move, int target, int effort);
    Bound probe(int target, int effort);
    void expand(Node& node);
    void try_option(Node& node, const Option& option, int effort);
    bool recall_hint(const Note& note, Option& hint) const;
    void try_endings(Node& node);
    void list_options(Node& node, std::vector<Option>& options);
    void find_out_plays();
    int ceiling_of(const Play& move);
    void try_options(Node& node, std::vector<Option>& options, std::size_t tried);

    Settings settings_;
    Memo& memo_;
    const std::atomic<bool>& stop_;
    Trail trail_;
    PlayCache cache_;
    std::uint64_t positions_ = 0;
    std::array<std::vector<Option>, kMaxPlies + 1> options_;  // by ply

    // These describe one position, and are done with before the search goes deeper.
    Plays own_;
    Plays others_;
    Threats out_plays_;
    Race race_;
};

}  // namespace lexiko::endgame
