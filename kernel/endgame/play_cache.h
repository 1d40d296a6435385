// The plays of a rack, line by line. A move changes few lines, and the same lines come back all
// over the tree, so most are remembered and the generator is asked only for the rest.
#pragma once

#include "endgame/trail.h"
#include "endgame/zeroed.h"
#include "movegen/generator.h"

namespace lexiko::endgame {

// The plays on one line: first those that use the whole rack, by falling gain. If there are none,
// the play with the highest gain is first.
using LinePlays = std::span<const Play>;

// The plays of one rack.
class Plays {
  public:
    std::span<const LinePlays> lines() const { return {lines_.data(), count_}; }

  private:
    friend class PlayCache;

    std::array<LinePlays, kMaxLines> lines_;  // only those that have a play
    std::size_t count_ = 0;
};

// What it hands out is valid until it makes room.
class PlayCache {
  public:
    PlayCache(std::size_t bytes, bool portable);

    // Starts to fetch what `recall` will read.
    void expect(const Trail& trail, const Hand& hand) const;

    // Gives the lines that are remembered, and returns the others.
    Board::LineSet recall(const Trail& trail, const Hand& hand, Plays& plays) const;

    // Adds the lines that were not remembered.
    void complete(Trail& trail, const Hand& hand, Board::LineSet missing, Plays& plays);

    void find(Trail& trail, const Hand& hand, Plays& plays) {
        complete(trail, hand, recall(trail, hand, plays), plays);
    }

    // Empty if the line is not remembered.
    LinePlays recall_line(const Trail& trail, const Hand& hand, int line) const;

    // Forgets everything if the memory is used up.
    void make_room();

  private:
    struct Entry {
        Hash key;
        const Play* first;
        std::size_t count;
    };

    Hash key_of(const Trail& trail, const Hand& hand, int line) const {
        return trail.line_key(line) + hand.key + era_;
    }
    Play* room_for(std::size_t count);

    ZeroedTable<Entry> entries_;
    Hash era_ = 0;  // a part of every key, so that changing it forgets them all
    std::vector<std::vector<Play>> blocks_;  // they never grow, so their plays never move
    std::size_t block_ = 0;
    std::size_t stored_ = 0;
    std::size_t capacity_;
    std::unique_ptr<Generator> generator_;
    MoveList found_{kMostPlays};
};

}  // namespace lexiko::endgame
