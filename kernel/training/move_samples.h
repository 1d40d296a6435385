// The measurements from which the evaluator is learned: rival moves of one position, rolled out.
#pragma once

#include "play/engine.h"
#include "play/evaluator.h"

namespace lexiko {

struct MovePlan {
    int moves;     // for each position
    int rollouts;  // for each move
    int plies;
    int last_tiles;  // with no more than these in the bag, a rollout goes to the end
};

struct MoveResult {
    float equity;
    float win;
    float spread;
    float scale;  // of the winning chances at this point of the game
};

// `plan.moves` entries for each position.
struct MoveSamples {
    std::vector<Features> features;
    std::vector<MoveResult> results;
};

MoveSamples sample_moves(const Engine& engine, const Style& style, const Chances& chances,
                         Ending ending, std::uint64_t seed, std::uint64_t start, int games,
                         MovePlan plan);

}  // namespace lexiko
