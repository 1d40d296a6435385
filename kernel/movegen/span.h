// Step 4 of the search: one span, the subsets of the rack worth trying in it, and its scoring.
#pragma once

#include "movegen/span_bounds.h"

namespace lexiko::LEXIKO_TARGET {

// A play in it scores base + multiplier * (its tiles) + the sum of extra(i) * (its tile i).
struct Span {
    int gap(int field, int i) const { return line->field(field)[first + i]; }
    Points extra(int i) const {
        return multiplier * gap(kLetterExtra, i) + gap(kCrossMultiplier, i);
    }

    // Of the letters on the board.
    const Line::Totals& before() const { return line->totals[first]; }
    const Line::Totals& after() const { return line->totals[first + size + 1]; }
    Key key() const { return after().key - before().key; }

    // The subsets that have a tile for each gap and may make a word with the letters there.
    template <int kSize>
    Members fitting(unsigned whole_rack) const {
        const Tile letter = letter_of(after().letters - before().letters);
        const Lanes wanted = splat(1 << (letter % 16));
        const std::int16_t* sets = choices->completions[letter % 32 / 16].data();
        const std::array<Members, 3> by_letters_there = {
            choices->words,
            ~members_where(*choices, [&](int at) { return is_zero(load(sets + at) & wanted); }),
            ~Members{0}};
        Members members = choices->distinct & by_letters_there[std::min(length - kSize, 2)];
        unsigned usable = 0;
        for (int i = 0; i < kSize; ++i) {
            const auto tiles = static_cast<std::uint16_t>(fit[Fit::kTiles * kFieldSize + i]);
            members &= choices->touching[tiles];
            usable |= tiles;
        }
        return members & ~choices->touching[whole_rack ^ usable];
    }

    template <int kSize>
    void weigh(int bonus) {
        multiplier = 1;
        base = bonus;
        for (int i = 0; i < kSize; ++i) {
            multiplier *= gap(kWordMultiplier, i);
            base += gap(kCrossScore, i);
        }
        base += multiplier * (after().score - before().score);
    }

    // The subsets that could reach a floor if their best tiles fell on the best squares.
    template <int kSize>
    Members promising(int floor) const {
        if (floor <= base + kMinKept || line->ceiling > kMaxBounded) return ~Members{0};
        int best = 0;
        int all = 0;
        int capped = 0;
        for (int i = 0; i < kSize; ++i) {
            const int weight = static_cast<int>(extra(i));
            best = std::max(best, weight);
            all += weight;
            capped += weight * fit[Fit::kCap * kFieldSize + i];
        }
        const Lanes too_low = splat(static_cast<int>(floor - base - 1));
        const Lanes times = splat(static_cast<int>(multiplier));
        return members_where(*choices, [&](int at) {
            const Lanes extras = splat(best) * load(&choices->highest[at]) +
                                 splat(all - best) * load(&choices->second[at]);
            const Lanes plain = times * load(&choices->value[at]) + load(&choices->kept[at]);
            return greater(plain + min(extras, splat(capped)), too_low);
        });
    }

    // What one of several blanks may be, and what a single one may be: it has to fill any gap
    // where no other tile fits.
    std::pair<LetterSet, LetterSet> blank_letters(unsigned blanks) const {
        LetterSet anywhere = 0;
        LetterSet needed = kAnyLetter;
        for (int i = 0; i < size; ++i) {
            const LetterSet allowed = line->allowed[line->place_of(first + i)];
            anywhere |= allowed;
            needed &= (fit[Fit::kTiles * kFieldSize + i] & ~blanks) == 0 ? allowed : kAnyLetter;
        }
        return {anywhere, anywhere & needed};
    }

    const Line* line;
    const std::int16_t* fit;  // the fields of the line's Fit, from the first gap on
    const Choices* choices;
    int number;  // of the line
    int first;
    int size;
    int start;  // the place where the word begins
    int length;
    Members members = 0;
    Points multiplier = 0;
    Points base = 0;
};

}  // namespace lexiko::LEXIKO_TARGET
