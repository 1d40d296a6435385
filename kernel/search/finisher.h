// A second opinion on the endgame of a rollout. Static play neither blocks nor plans to go out, so
// where it leaves two players close, the solver says who wins.
#pragma once

#include <optional>

#include "endgame/search.h"
#include "play/table.h"

namespace lexiko {

// It remembers plays from one rollout to the next, so each thread needs its own.
class Finisher {
  public:
    // Every rollout starts from `root`.
    Finisher(const Board& root, bool portable);

    void begin_rollout();

    // Hears of each move of the rollout, before it is made.
    void follow(const Table& table, const Board& board, const Move& move);

    // About how far ahead a seat should have ended. Nothing if that is clear, or too dear to find.
    std::optional<Points> margin(const Table& at_end, int seat);

  private:
    // The table when the bag ran out.
    struct Start {
        endgame::Deal deal;
        int turn;
        Points lead;
    };

    endgame::Memo memo_;
    std::atomic<bool> never_stop_ = false;
    endgame::Search search_;
    std::vector<endgame::Play> laid_;
    std::optional<Start> start_;
    bool fits_ = true;  // the scores are within the solver's range
};

}  // namespace lexiko
