// The board, with everything about it that does not depend on the rack worked out in advance.
#pragma once

#include "edition.h"
#include "movegen/line.h"
#include "movegen/move.h"
#include "words/word_index.h"

namespace lexiko {

class Board {
  public:
    // One bit for each line.
    using LineSet = std::uint64_t;
    static constexpr LineSet kAllLines = ~LineSet{0};

    // `squares` goes row by row. The edition and the index must outlive the board.
    Board(const Edition& edition, const WordIndex& index, Tiles squares);

    const Edition& edition() const { return *edition_; }
    const WordIndex& index() const { return *index_; }
    int size() const { return size_; }
    int line_count() const { return 2 * size_; }
    const Line& line(int number) const { return lines_[number]; }
    bool is_row(int number) const { return number < size_; }

    // The line across a place of a line, and where on it the two meet.
    int crossing(int number, int place) const { return is_row(number) ? size_ + place : place; }
    int place_on_crossing(int number) const { return is_row(number) ? number : number - size_; }

    // The square, counted row by row, at a place of a line.
    int square(int number, int place) const {
        return is_row(number) ? number * size_ + place : place * size_ + number - size_;
    }

    // Whether a play from outside the kernel is safe to put down.
    bool has_room_for(const Move& play) const;

    // Puts down the tiles of a play, which must fit, and returns the lines that changed.
    LineSet place(const Move& play);

    // Makes some lines again what they are on another board of the same edition.
    void restore(const Board& original, LineSet lines);

    // From now on a search finds only the plays that later ones make possible or change.
    void forget_anchors();

    // After `forget_anchors`: whether a play of that time is still there, with the same score.
    bool keeps(const Move& play) const;

    // A hash of the squares that a play's word would cover. Boards that agree in it both allow the
    // play or both do not, and score it alike.
    std::uint64_t key_around(const Move& play) const;

  private:
    void clear(int number);
    void lay(int number, int first_gap, Tiles tiles);
    void join_runs(Line& line, int first_gap, Tiles tiles) const;
    void find_sizes(Line& line) const;
    void limit_sizes(Line& line, int run) const;
    void hook(int number, int gap);
    LetterSet letters_between(const Line& line, int gap) const;
    static void describe_gap(Line& line, int gap);

    const Edition* edition_;
    const WordIndex* index_;
    int size_;
    Points max_from_rack_;  // on one line, before word multipliers
    Points max_from_crosses_;
    LineSet changed_ = 0;
    std::vector<Line> lines_;
};

}  // namespace lexiko
