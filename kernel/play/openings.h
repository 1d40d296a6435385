// How much a line offers to a rack drawn from the unseen tiles, judged without finding any word.
#pragma once

#include "movegen/board.h"

namespace lexiko {

// Spans fall into classes by how many tiles they take, how many letters they run through, and
// what they would score. A line has, for each class, how freely its best such span can be filled.
constexpr int kSizeClasses = 4;
constexpr int kThroughClasses = 3;
constexpr int kScoreClasses = 8;
constexpr int kOpeningClasses = kSizeClasses * kThroughClasses * kScoreClasses;
using Openings = std::array<float, kOpeningClasses>;

class OpeningFinder {
  public:
    OpeningFinder(const Edition& edition, Tiles unseen);

    Openings of(const Line& line) const;

  private:
    struct Supply {
        float ease;   // of finding a tile that is allowed: 0 to 1
        float value;  // of the tile that a player would put on a premium there
    };

    Supply supply(LetterSet allowed) const;

    const Edition* edition_;
    std::array<float, kTileKinds> shares_{};  // of the unseen tiles
    LetterSet unseen_letters_ = 0;
    float mean_value_ = 0;
    Supply anything_{};
};

}  // namespace lexiko
