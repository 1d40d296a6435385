// A guess at what a move is worth, which decides the order of the search and nothing else.
//
// It sees the endgame as a race on a board that stands still: each player has a best way to shed
// the rack in one, two or three turns, and ends the game when that beats going on.
#pragma once

#include "endgame/threats.h"

namespace lexiko::endgame {

class Race {
  public:
    void prepare(const Trail& trail, const Plays& own, const Plays& others);

    // `ceiling` is what the move is proved not to beat. Of the moves that seem to reach `target`,
    // those that end the game soon come first, because their proofs are short.
    int promise(const Play& play, int ceiling, int target);

  private:
    // Gains by subset of one rack.
    struct Plans {
        void fill(const Rack& rack, const Plays& plays, int size);

        struct Subset {
            const Play* best;   // that uses exactly these tiles
            const Play* spare;  // the same elsewhere on the board
            int out_in_one;
            int out_in_two;
            int one_turn;  // with any of these tiles
            int two_turns;
        };
        std::array<Subset, 1 << kMaxRack> subsets;
    };

    Plans own_;
    Plans others_;
    Threats replies_;
    const Deal* deal_ = nullptr;
    int size_ = 0;
    int their_out_in_three_ = 0;
};

}  // namespace lexiko::endgame
