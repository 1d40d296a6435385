#include "movegen/board.h"

#include <cstring>
#include <utility>

namespace lexiko {
namespace {

// For no tiles at all, and for a phony: nothing is known of what may stand around them.
constexpr Hooks kUnknownHooks = {
    0, 0, ~FoldedSet{0}, ~FoldedSet{0}, {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF}};

constexpr std::uint32_t bits_below(int count) { return (1U << count) - 1; }

// The field kSizes of the longest empty line. Any other line's is the end of it.
constexpr auto kSizesUpToEnd = [] {
    std::array<std::int16_t, kMaxSize + kFieldSize> sizes{};
    for (int gap = 0; gap < kMaxSize; ++gap)
        sizes[gap] = static_cast<std::int16_t>(bits_below(std::min(kMaxSize - gap, kMaxRack)) << 1);
    return sizes;
}();

// The letters on some places of a line, from the first on.
std::array<Tile, kMaxSize> letters_on(const Line& line, int start, int end) {
    std::array<Tile, kMaxSize> letters;
    for (int place = start; place < end; ++place)
        letters[place - start] = letter_of(line.tiles[place]);
    return letters;
}

}  // namespace

Board::Board(const Edition& edition, const WordIndex& index, Tiles squares)
    : edition_(&edition), index_(&index), size_(edition.size), lines_(line_count()) {
    require(std::ssize(squares) == Points{size_} * size_, "the board has the wrong size");
    for (const Tile tile : squares) {
        const int letter = tile & ~kAsBlank;
        require(tile == kEmpty || (letter >= 1 && letter <= index.letter_count()), "no such tile");
    }
    const Points top_value = std::ranges::max(edition.values);
    max_from_rack_ = top_value * edition.rack_size * std::ranges::max(edition.letter_multipliers);
    max_from_crosses_ = (top_value * size_ * edition.rack_size + max_from_rack_) *
                        std::ranges::max(edition.word_multipliers);

    for (int number = 0; number < line_count(); ++number) clear(number);
    for (int number = 0; number < line_count(); ++number) {
        std::array<Tile, kMaxSize> run;
        std::size_t length = 0;
        for (int place = 0, gap = 0; place <= size_; ++place) {
            if (place < size_ && squares[square(number, place)] != kEmpty) {
                run[length++] = squares[square(number, place)];
                continue;
            }
            if (length > 0) lay(number, gap, {run.data(), std::exchange(length, 0)});
            ++gap;
        }
    }

    if (std::ranges::count(squares, kEmpty) == std::ssize(squares)) {
        const int row = edition.star / size_;
        const int column = edition.star % size_;
        for (const auto& [number, place] : {std::pair{row, column}, {size_ + column, row}}) {
            lines_[number].anchors = 1U << place;
            describe_gap(lines_[number], place);
        }
    }
}

bool Board::has_room_for(const Move& play) const {
    if (play.line >= line_count() || play.place >= size_ || play.count > kMaxRack) return false;
    const Line& line = lines_[play.line];
    const auto is_letter = [this](Tile tile) {
        return (tile & ~kAsBlank) >= 1 && (tile & ~kAsBlank) <= index_->letter_count();
    };
    return line.tiles[play.place] == kEmpty &&
           line.gap_at[play.place] + play.count <= line.gap_count &&
           std::all_of(play.tiles.begin(), play.tiles.begin() + play.count, is_letter);
}

Board::LineSet Board::place(const Move& play) {
    changed_ = 0;
    const Line& line = lines_[play.line];
    const int across = place_on_crossing(play.line);
    const int first_gap = line.gap_at[play.place];
    for (int i = 0; i < play.count; ++i) {
        const int other = crossing(play.line, line.place_of(first_gap + i));
        lay(other, lines_[other].gap_at[across], {&play.tiles[i], 1});
    }
    lay(play.line, first_gap, {play.tiles.data(), play.count});
    return changed_;
}

void Board::restore(const Board& original, LineSet lines) {
    while (lines != 0) {
        const int number = take_lowest(lines);
        lines_[number] = original.lines_[number];
    }
}

void Board::forget_anchors() {
    for (Line& line : lines_) {
        line.anchors = 0;
        std::fill_n(line.field(kAnchor), kFieldSize, 0);
    }
}

// A new tile among its squares, or next to its word, makes an anchor of one of them.
bool Board::keeps(const Move& play) const {
    const Line& line = lines_[play.line];
    const int first = line.gap_at[play.place];
    if (line.tiles[play.place] != kEmpty || first + play.count > line.gap_count) return false;
    const std::int16_t* anchors = line.field(kAnchor) + first;
    return std::count(anchors, anchors + play.count, 0) == play.count;
}

std::uint64_t Board::key_around(const Move& play) const {
    const Line& line = lines_[play.line];
    const int first = line.gap_at[play.place];
    if (line.tiles[play.place] != kEmpty || first + play.count > line.gap_count) return 0;
    const int start = line.totals[first].start;
    std::uint64_t key = mix_bits(start + 1);
    for (int place = start; place < line.place_of(first + play.count); ++place) {
        key = mix_bits(key + line.tiles[place]);
        if (line.tiles[place] == kEmpty)
            key = mix_bits(key + line.cross_check[place]) + line.cross_score[place];
    }
    return key;
}

void Board::clear(int number) {
    Line& line = lines_[number];
    line.gap_count = size_;
    line.multiplier = 1;
    line.cross_check.fill(index_->alphabet());
    line.cross_score.fill(kNoCrossWord);
    line.hooks.fill(&kUnknownHooks);
    for (int run = 0; run <= size_ + 1; ++run)
        line.totals[run].start = static_cast<std::uint8_t>(run);
    for (int place = 0; place < size_; ++place) {
        const int here = square(number, place);
        line.gap_at[place] = static_cast<std::uint8_t>(place);
        line.multiplier *= edition_->word_multipliers[here];
        line.field(kWordMultiplier)[place] = edition_->word_multipliers[here];
        line.field(kLetterExtra)[place] =
            static_cast<std::int16_t>(edition_->letter_multipliers[here] - 1);
        describe_gap(line, place);
    }
    find_sizes(line);
}

// Fills some gaps of one line. Only what lies next to the run that they make is worked out again.
void Board::lay(int number, int first_gap, Tiles tiles) {
    Line& line = lines_[number];
    changed_ |= LineSet{1} << number;
    join_runs(line, first_gap, tiles);

    const Line::Totals& before = line.totals[first_gap];
    const Line::Totals& after = line.totals[first_gap + 1];
    const int length = after.start - 1 - before.start;
    line.field(kRunScore)[first_gap] = static_cast<std::int16_t>(after.score - before.score);
    line.field(kRunLength)[first_gap] = static_cast<std::int16_t>(length);
    line.long_runs |= std::uint32_t{length > 1} << first_gap;
    const auto letters = letters_on(line, before.start, before.start + length);
    const Hooks* hooks = index_->hooks(Tiles(letters.data(), length), after.key - before.key);
    line.hooks[before.start] = hooks != nullptr ? hooks : &kUnknownHooks;

    find_sizes(line);
    if (first_gap > 0) hook(number, first_gap - 1);
    if (first_gap < line.gap_count) hook(number, first_gap);
}

// Puts the tiles down, and moves the facts about the later gaps and runs up.
void Board::join_runs(Line& line, int first_gap, Tiles tiles) const {
    const int count = static_cast<int>(tiles.size());
    Line::Totals added{};
    for (int i = 0; i < count; ++i) {
        const int place = line.place_of(first_gap + i);
        const Tile letter = letter_of(tiles[i]);
        line.tiles[place] = tiles[i];
        line.allowed[place] = only(letter);
        if (const int factor = line.field(kWordMultiplier)[first_gap + i]; factor > 1)
            line.multiplier /= factor;
        added.key += kLetterKeys[letter];
        added.score += edition_->value(tiles[i]);
        added.letters += letter;
    }
    line.gap_count -= count;
    line.long_runs = (line.long_runs & bits_below(first_gap)) |
                     (line.long_runs >> count & ~bits_below(first_gap));

    // A copy of fixed length is much quicker, and a field has room for it on most boards.
    const int moved = line.gap_count + 1 - first_gap;
    const bool is_short = moved <= kLanes && first_gap <= kFieldSize - kLanes;
    for (int field = 0; field < kSizes; ++field) {
        std::int16_t* to = line.field(field) + first_gap;
        if (is_short) {
            std::array<std::int16_t, kLanes> later;
            std::memcpy(later.data(), to + count, sizeof(later));
            std::memcpy(to, later.data(), sizeof(later));
        } else {
            std::copy_n(to + count, moved, to);
        }
    }
    for (int gap = first_gap; gap <= line.gap_count; ++gap) {
        const Line::Totals later = line.totals[gap + 1 + count];
        line.totals[gap + 1] = {
            later.key + added.key, static_cast<std::uint16_t>(later.score + added.score),
            static_cast<std::uint8_t>(later.letters + added.letters), later.start};
        line.gap_at[later.start - 1] = static_cast<std::uint8_t>(gap);
    }
}

// Which spans have room on the line, and how much one of them may score.
void Board::find_sizes(Line& line) const {
    std::copy_n(&kSizesUpToEnd[kMaxSize - line.gap_count], kFieldSize, line.field(kSizes));
    for (std::uint32_t runs = line.long_runs; runs != 0;) limit_sizes(line, take_lowest(runs));
    line.ceiling = line.multiplier * (line.totals[line.gap_count + 1].score + max_from_rack_) +
                   max_from_crosses_;
}

// Rules out the spans through a run that put more or fewer letters around it than any word does.
void Board::limit_sizes(Line& line, int run) const {
    const int start = line.totals[run].start;
    int free_after = 0;  // the tiles that can follow before the word meets the next run
    while (free_after < kMaxRoom - 1 && run + free_after + 1 < line.gap_count &&
           line.field(kRunLength)[run + free_after + 1] == 0) {
        ++free_after;
    }
    const auto& room = line.hooks[start]->room;
    for (int first = std::max(run - edition_->rack_size, 0); first <= run; ++first) {
        std::uint32_t after = room[std::min(start - line.totals[first].start, kMaxRoom)];
        if ((after >> (free_after + 1)) != 0) after |= ~bits_below(free_after + 1);
        const int before = run - first;
        line.field(kSizes)[first] &=
            static_cast<std::int16_t>(after << before | bits_below(before));
    }
}

// Describes a gap beside a run that has changed, and tells the line across it.
void Board::hook(int number, int gap) {
    Line& line = lines_[number];
    const int place = line.place_of(gap);
    line.anchors |= 1U << place;
    describe_gap(line, gap);

    const int other = crossing(number, place);
    const int across = place_on_crossing(number);
    Line& crossed = lines_[other];
    changed_ |= LineSet{1} << other;
    crossed.cross_check[across] = letters_between(line, gap) & index_->alphabet();
    crossed.cross_score[across] =
        static_cast<std::int16_t>(line.totals[gap + 2].score - line.totals[gap].score);
    crossed.anchors |= 1U << across;
    describe_gap(crossed, crossed.gap_at[across]);
}

// The letters that make a word with the runs on both sides of a gap.
LetterSet Board::letters_between(const Line& line, int gap) const {
    const int start = line.totals[gap].start;
    const int place = line.place_of(gap);
    const int end = line.place_of(gap + 1);
    const Hooks* before = line.hooks[start];
    const Hooks* after = line.hooks[place + 1];
    if (end == place + 1 && before != &kUnknownHooks) return before->back;
    if (start == place && after != &kUnknownHooks) return after->front;
    const LetterSet candidates = unfold(before->right & after->left);
    if (candidates == 0) return 0;
    auto pattern = letters_on(line, start, end);
    return index_->fillers(std::span(pattern).first(end - start), place - start, candidates);
}

// Fills in the fields that depend on the cross word and on the runs beside the gap.
void Board::describe_gap(Line& line, int gap) {
    const int place = line.place_of(gap);
    const FoldedSet beside =
        line.hooks[line.totals[gap].start]->right & line.hooks[place + 1]->left;
    const LetterSet allowed = line.allowed[place] = line.cross_check[place] & unfold(beside);
    const LetterSet tiles = allowed | (allowed != 0 ? only(kBlank) : 0);
    for (int part = 0; part < kLetterExtra - kAllowed; ++part) {
        line.field(kAllowed + part)[gap] = static_cast<std::int16_t>(tiles >> (16 * part));
    }
    const int cross = line.cross_score[place];
    const int multiplier = cross == kNoCrossWord ? 0 : line.field(kWordMultiplier)[gap];
    line.field(kCrossMultiplier)[gap] =
        static_cast<std::int16_t>(multiplier * (line.field(kLetterExtra)[gap] + 1));
    line.field(kCrossScore)[gap] = static_cast<std::int16_t>(multiplier * cross);
    line.field(kAnchor)[gap] =
        static_cast<std::int16_t>(-static_cast<int>((line.anchors >> place) & 1));
}

}  // namespace lexiko
