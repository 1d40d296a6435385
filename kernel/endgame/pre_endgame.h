// Solving a position with a tile or two in the bag: an endgame for each move and each draw.
//
// The work goes in rounds. Each gives more effort to the leading moves and takes a glance, in a
// few draws, at more of the others. A move drops out once it is proved to do worse than those
// that are wanted.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "endgame/worlds.h"

namespace lexiko::endgame {

// Any number of threads run it together. Any other may read the answer so far, or stop it.
class PreEndgame {
  public:
    struct Draw {
        std::vector<Tile> tiles;  // in the order of drawing
        double chance;
        double win;
        int spread;
    };
    struct Judged {
        Move move;
        double win;
        double spread;
        bool settled;  // the result of each draw is proved
        bool exact;    // and so is each spread
        std::vector<Draw> draws;
    };
    struct Answer {
        std::vector<Judged> moves;  // the best first
        std::size_t legal = 0;
        std::size_t tried = 0;
        bool finished = false;
        std::uint64_t positions = 0;
    };

    // The opponent holds `known`, and all but `bag_size` of the `hidden` tiles.
    PreEndgame(Problem problem, const Rack& known, Tiles hidden, int bag_size, const Leaves& leaves,
               const Settings& settings);

    void run();
    void stop();
    Answer answer() const;

  private:
    // One move in one world.
    struct Cell {
        Value value;
        int effort = -1;
        bool taken = false;  // it waits in the queue, or a thread has it
    };
    // Sums over the cells of a move, each times its ways.
    struct Tally {
        double hope = 0;  // the wins if every estimate is right
        double win = 0;
        double least_win = 0;
        double most_win = 0;
        double spread = 0;
        double least_spread = 0;
        double most_spread = 0;
    };
    struct Choice : Entrant {
        std::vector<Cell> cells;
        bool glanced = false;  // it has been tried in some world
        bool tried = false;    // in every world
        Tally tally;
    };
    struct Task {
        Choice* choice;
        std::size_t world;
        int effort;
        bool needed;  // for any answer at all
    };

    std::vector<Play> moves_by_equity(const Leaves& leaves) const;
    std::vector<std::size_t> ranking(bool Choice::* ready, double Tally::* wins) const;
    std::tuple<double, bool, double> merit(const Choice& choice, double wins, double spread) const;
    bool next_task(std::unique_lock<std::mutex>& lock, Task& task);
    bool plan_round();
    void enqueue(Choice& choice, int effort, bool needed);
    void solve(Search& search, const Task& task, Value& value) const;
    void add_up(Choice& choice) const;
    double chance_of(const Choice& choice, const Cell& cell) const;
    Judged judged(const Choice& choice) const;

    Problem problem_;
    Worlds worlds_;
    Settings settings_;
    Memo memo_;
    std::atomic<bool> stop_ = false;

    mutable std::mutex mutex_;  // guards all below
    std::condition_variable changed_;
    std::vector<Choice> choices_;  // by static equity, and phonies last
    std::size_t legal_ = 0;
    std::vector<int> usual_;  // the spread of the first move, in each world in any order
    std::deque<Task> queue_;
    int running_ = 0;
    int round_effort_ = 0;
    bool finished_ = false;
    std::uint64_t positions_ = 0;
};

}  // namespace lexiko::endgame
