// Step 4 of the search: the plays within one span.
#pragma once

#include "movegen/span_bounds.h"

namespace lexiko::LEXIKO_TARGET {

class SpanSearch {
  public:
    SpanSearch(const Board& board, const RackTable& table, MoveList& moves, const Fit& fit,
               int number, int first, int size)
        : board_(board),
          table_(table),
          moves_(moves),
          fit_(fit),
          line_(board.line(number)),
          number_(number),
          first_(first),
          size_(size),
          before_(line_.totals[first]),
          after_(line_.totals[first + size + 1]),
          length_(after_.start - 1 - before_.start),
          shelf_(board.index().shelf(length_)) {}

    void run() {
        // One tile that makes words both ways counts as a play across.
        if (size_ == 1 && !board_.is_row(number_) && gap(kCrossMultiplier, 0) != 0) return;
        for (int group = table_.first_group[size_]; group < table_.first_group[size_ + 1];
             ++group) {
            const Choices& choices = table_.choices[group];
            Members members = fitting(choices);
            if (members == 0) continue;
            weigh_squares();
            if (line_.ceiling <= kMostBounded) members &= promising(choices);
            while (members != 0) try_subset(choices.group->subsets[take_lowest(members)]);
        }
    }

  private:
    // With more blanks than this, reading every word is quicker than trying every letter.
    static constexpr int kMostBlanksToTry = 3;

    int gap(int field, int i) const { return line_.field(field)[first_ + i]; }

    // The subsets that have a tile for each gap and may make a word with the letters there.
    Members fitting(const Choices& choices) const {
        Members members = choices.distinct;
        unsigned usable = 0;
        for (int i = 0; i < size_; ++i) {
            const unsigned tiles = fit_.field(Fit::kTiles)[first_ + i];
            members &= choices.group->touching[tiles];
            usable |= tiles;
        }
        members &= ~choices.group->touching[table_.whole ^ usable];
        const Members with_letter =
            choices.completed_by(letter_of(after_.letters - before_.letters));
        const Members unknown = length_ == size_ + 1 ? with_letter : ~Members{0};
        return members & (length_ == size_ ? choices.words : unknown);
    }

    // A play scores base_ + multiplier_ * (its tiles) + the sum of extra_ * (the tile there).
    void weigh_squares() {
        multiplier_ = 1;
        base_ = board_.edition().bonus(size_);
        for (int i = 0; i < size_; ++i) {
            multiplier_ *= gap(kWordMultiplier, i);
            base_ += gap(kCrossScore, i);
        }
        base_ += multiplier_ * (after_.score - before_.score);
    }

    Points extra(int i) const {
        return multiplier_ * gap(kLetterExtra, i) + gap(kCrossMultiplier, i);
    }

    // The subsets that could make the list if their best tiles fell on the best squares.
    Members promising(const Choices& choices) const {
        int best = 0;
        int all = 0;
        int capped = 0;
        for (int i = 0; i < size_; ++i) {
            const int weight = static_cast<int>(extra(i));
            best = std::max(best, weight);
            all += weight;
            capped += weight * fit_.field(Fit::kCap)[first_ + i];
        }
        const Points needed = whole_points(moves_.floor()) - base_;
        const Lanes short_of =
            splat(static_cast<int>(std::clamp<Points>(needed - 1, kNever, kAlways)));
        const Lanes multiplier = splat(static_cast<int>(multiplier_));
        return choices.members_where([&](int at) {
            const Lanes extras = splat(best) * load(&choices.highest[at]) +
                                 splat(all - best) * load(&choices.second[at]);
            return greater(multiplier * load(&choices.value[at]) + load(&choices.kept[at]) +
                               min(extras, splat(capped)),
                           short_of);
        });
    }

    void try_subset(unsigned subset) {
        subset_ = subset;
        const Key key = table_.keys[subset] + after_.key - before_.key;
        const int blanks = table_.blanks_in(subset);
        if (blanks == 0) {
            if (shelf_.may_hold(key)) try_words(shelf_.with_key(key), 0);
        } else if (blanks <= kMostBlanksToTry) {
            LetterSet letters = 0;
            for (int i = 0; i < size_; ++i) letters |= line_.allowed[line_.place_of(first_ + i)];
            name_blanks(key, blanks, letters, 0);
        } else {
            try_words({0, shelf_.count}, kAnyLetter);
        }
    }

    // Names the blanks in alphabetical order, so that each choice comes up once.
    void name_blanks(Key key, int blanks, LetterSet letters, LetterSet named) {
        if (blanks == 1) {
            for (letters &= unfold(shelf_.completions(key)); letters != 0;) {
                const auto letter = static_cast<Tile>(take_lowest(letters));
                const Key whole = key + kLetterKeys[letter];
                if (shelf_.may_hold(whole)) try_words(shelf_.with_key(whole), named | only(letter));
            }
            return;
        }
        for (; letters != 0; letters &= letters - 1) {
            const auto letter = static_cast<Tile>(std::countr_zero(letters));
            name_blanks(key + kLetterKeys[letter], blanks - 1, letters, named | only(letter));
        }
    }

    void try_words(Shelf::Range words, LetterSet blank_letters) {
        const LetterSet* allowed = &line_.allowed[before_.start];
        for (std::uint32_t number = words.first; number < words.last; ++number) {
            const Tile* word = shelf_.word(number);
            LetterSet fits = 1;
            for (int i = 0; i < length_; ++i) fits &= allowed[i] >> word[i];
            if (fits != 0) try_word(word, blank_letters);
        }
    }

    void try_word(const Tile* word, LetterSet blank_letters) {
        const Points plain = base_ + multiplier_ * table_.values[subset_];
        const auto& values = board_.edition().values;
        Move play;
        Points most = plain;
        for (int i = 0; i < size_; ++i) {
            play.tiles[i] = word[line_.place_of(first_ + i) - before_.start];
            most += extra(i) * std::max(values[play.tiles[i]], values[kBlank]);
        }
        if (most * kPoint + table_.kept_after(subset_) < moves_.floor()) return;
        play.kind = Kind::kPlay;
        play.used = static_cast<std::uint16_t>(subset_);
        play.line = static_cast<std::uint8_t>(number_);
        play.place = static_cast<std::uint8_t>(line_.place_of(first_));
        play.count = static_cast<std::uint8_t>(size_);
        lay_tiles(play, 0, subset_, plain, blank_letters);
    }

    // Spells the play from the rack in each possible way. A word that only shares its key with
    // the subset fails here.
    void lay_tiles(Move& play, int i, unsigned rest, Points score, LetterSet blank_letters) {
        if (i == size_) {
            play.score = score;
            play.equity = score * kPoint + table_.kept_after(subset_);
            if (play.equity >= moves_.floor()) moves_.offer(play);
            return;
        }
        const Tile letter = play.tiles[i];
        const auto lay = [&](Tile tile, unsigned places) {
            const unsigned first = places & (~places + 1);
            play.tiles[i] = tile;
            lay_tiles(play, i + 1, rest ^ first, score + extra(i) * board_.edition().value(tile),
                      blank_letters);
            play.tiles[i] = letter;
        };
        if (const unsigned real = rest & table_.holding[letter]; real != 0) lay(letter, real);
        const unsigned blanks = rest & table_.holding[kBlank];
        if (blanks != 0 && (blank_letters & only(letter)) != 0) lay(letter | kAsBlank, blanks);
    }

    const Board& board_;
    const RackTable& table_;
    MoveList& moves_;
    const Fit& fit_;
    const Line& line_;
    int number_;
    int first_;
    int size_;
    Line::Totals before_;
    Line::Totals after_;
    int length_;
    const Shelf& shelf_;
    Points multiplier_ = 1;
    Points base_ = 0;
    unsigned subset_ = 0;
};

}  // namespace lexiko::LEXIKO_TARGET
