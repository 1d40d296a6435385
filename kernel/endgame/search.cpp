#include "endgame/search.h"

namespace lexiko::endgame {
namespace {

// Stands for the pass where a hint names a line.
constexpr std::uint8_t kPassLine = kMaxLines;

// Mostly one of the first few moves reaches the target, or none does, so the rest are sorted late.
constexpr int kPickedOneByOne = 4;

}  // namespace

Search::Search(const Board& board, const Settings& settings, Memo& memo,
               const std::atomic<bool>& stop)
    : settings_(settings),
      memo_(memo),
      stop_(stop),
      trail_(board),
      cache_(settings.cache_bytes, settings.portable) {}

std::vector<Play> Search::moves() {
    cache_.find(trail_, trail_.deal().mover, own_);
    cache_.find(trail_, trail_.deal().other, others_);
    race_.prepare(trail_, own_, others_);
    find_out_plays();
    std::vector<Option> options;
    const auto add = [&](const Play& play) {
        const int promise = ends_game(play) ? try_move(play, 0, 0).value
                                            : race_.promise(play, ceiling_of(play), kInfinite);
        options.push_back({play, 0, promise});
    };
    for (const LinePlays line : own_.lines()) std::ranges::for_each(line, add);
    add({});
    std::ranges::stable_sort(options, std::greater(), &Option::promise);
    std::vector<Play> moves;
    moves.reserve(options.size());
    for (const Option& option : options) moves.push_back(option.play);
    return moves;
}

bool Search::reaches(const Play& move, Value& value, int target, int effort) {
    if (value.lower >= target || value.upper < target) return value.lower >= target;
    const auto [found, proved] = try_move(move, target, effort);
    const bool reached = found >= target;
    if (proved) (reached ? value.lower : value.upper) = found;
    if (ends_game(move)) value.lower = value.upper = found;
    value.estimate = std::clamp(found, value.lower, value.upper);
    return reached;
}

void Search::measure(const Play& move, Value& value, int effort) {
    int low = value.lower;
    int high = value.upper;
    int target = value.estimate;
    // The estimate is mostly right. If not, stride away from it, and then halve what is left.
    for (int stride = 0; low < high; stride = std::min(2 * stride + 1, kMostScore)) {
        target = std::clamp(target, low + 1, high);
        const bool reached = reaches(move, value, target, effort);
        (reached ? low : high) = std::clamp(value.estimate, low, high);
        const int step = std::min(stride / 2, (high - low) / 2);
        target = reached ? low + 1 + step : high - step;
    }
    value.estimate = std::clamp(low, value.lower, value.upper);
}

std::vector<Play> Search::line_after(const Play& move, const Value& value) {
    std::vector<Play> line = {move};
    for (int rest = value.estimate; !ends_game(line.back());) {
        rest = line.back().score - rest;
        trail_.push(line.back());
        Node node = {rest, value.exact() ? kFullEffort : 0, memo_.read(trail_.key())};
        expand(node);
        line.push_back(node.move);
    }
    while (trail_.ply() > 0) trail_.pop();
    return line;
}

bool Search::ends_game(const Play& move) const {
    const Deal& deal = trail_.deal();
    if (move.is_pass()) return deal.passes_left == 1;
    return deal.bag_size == 0 && move.used == deal.mover.rack.whole();
}

// Whether the rack is counted twice or handed over, going out moves the spread by twice its value.
Search::Bound Search::try_move(const Play& move, int target, int effort) {
    const Deal& deal = trail_.deal();
    if (ends_game(move)) {
        return {move.is_pass() ? deal.other.value - deal.mover.value
                               : move.score + 2 * deal.other.value,
                true};
    }
    trail_.push(move);
    const Bound reply = probe(move.score - target + 1, effort);
    trail_.pop();
    return {move.score - reply.value, reply.proved};
}

Search::Bound Search::probe(int target, int effort) {
    if (effort > 0 && must_stop()) throw Stopped{};
    const Hash key = trail_.key();
    Node node = {target, effort, memo_.read(key)};
    Note& note = node.note;
    if (note.lower >= target) return {note.lower, true};
    if (note.upper < target) return {note.upper, true};
    if (note.likely_lower >= target && note.lower_effort >= effort)
        return {note.likely_lower, false};
    if (note.likely_upper < target && note.upper_effort >= effort)
        return {note.likely_upper, false};

    const std::uint64_t before = positions_++;
    expand(node);

    const int value = std::clamp(node.best.value, note.lower, note.upper);
    if (node.best.proved) {
        (node.reached() ? note.lower : note.upper) = value;
    } else {
        (node.reached() ? note.likely_lower : note.likely_upper) = value;
        (node.reached() ? note.lower_effort : note.upper_effort) =
            static_cast<std::uint8_t>(effort);
    }
    if (note.likely_lower > note.likely_upper && node.reached()) note.likely_upper = kInfinite;
    if (note.likely_lower > note.likely_upper) note.likely_lower = -kInfinite;
    note.work = std::max(note.work, static_cast<std::uint8_t>(std::bit_width(positions_ - before)));
    memo_.write(key, note);
    return {value, node.best.proved};
}

void Search::expand(Node& node) {
    // 1. The move that did it last time needs no list of plays.
    Option hint{};
    const bool hinted = recall_hint(node.note, hint);
    if (hinted) try_option(node, hint, node.effort);
    if (node.reached()) return;

    // 2. The moves that end the game, first on the lines that are remembered.
    cache_.make_room();
    const Board::LineSet missing = cache_.recall(trail_, trail_.deal().mover, own_);
    try_endings(node);
    if (node.reached()) return;
    cache_.expect(trail_, trail_.deal().other);
    cache_.complete(trail_, trail_.deal().mover, missing, own_);
    try_endings(node);
    if (node.reached()) return;

    // 3. The moves that the opponent cannot refute by going out.
    std::vector<Option>& options = options_[trail_.ply()];
    list_options(node, options);
    if (hinted) std::erase_if(options, [&](const Option& each) { return each.play == hint.play; });

    // 4. Those moves in order of promise, as far as the effort goes.
    if (options.size() > 1) {
        race_.prepare(trail_, own_, others_);
        for (Option& option : options)
            option.promise = race_.promise(option.play, option.promise, node.target);
    }
    try_options(node, options, hinted ? 1 : 0);
}

bool Search::recall_hint(const Note& note, Option& hint) const {
    if (note.hint_line == Note::kNoHint || note.hint_line == kPassLine)
        return note.hint_line == kPassLine;
    const LinePlays line = cache_.recall_line(trail_, trail_.deal().mover, note.hint_line);
    if (note.hint_number >= line.size()) return false;
    hint = {line[note.hint_number], note.hint_number, 0};
    return true;
}

void Search::try_option(Node& node, const Option& option, int effort) {
    const Bound found = try_move(option.play, node.target, effort);
    if (found.value > node.best.value) {
        node.best.value = found.value;
        node.move = option.play;
    }
    node.best.proved = found.proved && (node.best.proved || node.reached());
    if (node.reached() && !ends_game(option.play)) {
        node.note.hint_line = option.play.is_pass() ? kPassLine : option.play.line;
        node.note.hint_number = option.number;
    }
}

void Search::try_endings(Node& node) {
    const auto offer = [&](const Play& move) {
        if (!ends_game(move)) return;
        const int value = try_move(move, node.target, 0).value;
        node.note.lower = std::max(node.note.lower, value);
        if (value <= node.best.value) return;
        node.best = {value, node.best.proved || value >= node.target};
        node.move = move;
    };
    for (const LinePlays line : own_.lines()) offer(line.front());
    offer({});
}

void Search::find_out_plays() {
    const Deal& deal = trail_.deal();
    out_plays_.clear(trail_);
    if (deal.bag_size > 0 || !settings_.shortcuts) return;
    for (const LinePlays line : others_.lines()) {
        Places common = ~Places{0};  // a play on all of these falls with the better ones
        for (const Play& play : line) {
            if (play.used != deal.other.rack.whole()) break;
            if ((play.places & common) == common) continue;
            if (!out_plays_.offer(play)) break;
            common &= play.places;
        }
    }
}

// The most that a move is worth if the opponent can still go out after it.
int Search::ceiling_of(const Play& move) {
    const int out = out_plays_.surviving(move.line, move.places);
    if (out == Threats::kNone) return kInfinite;
    return move.gain - out + 2 * (trail_.deal().other.value - trail_.deal().mover.value);
}

void Search::list_options(Node& node, std::vector<Option>& options) {
    cache_.find(trail_, trail_.deal().other, others_);
    find_out_plays();
    options.clear();
    const auto offer = [&](const Play& move, std::uint32_t number) {
        if (ends_game(move)) return;
        const int ceiling = ceiling_of(move);
        if (ceiling >= node.target) {
            options.push_back({move, number, ceiling});
        } else if (ceiling > node.best.value) {
            node.best.value = ceiling;
            node.move = move;
        }
    };
    for (const LinePlays line : own_.lines()) {
        for (std::uint32_t number = 0; number < line.size(); ++number) offer(line[number], number);
    }
    offer({}, 0);
}

void Search::try_options(Node& node, std::vector<Option>& options, std::size_t tried) {
    const auto sooner = [](const Option& a, const Option& b) {
        return std::tie(b.promise, b.play.gain, a.play.line, a.number) <
               std::tie(a.promise, a.play.gain, b.play.line, b.number);
    };
    for (auto next = options.begin(); next != options.end() && !node.reached(); ++next, ++tried) {
        const int effort = effort_for(tried, node.effort);
        if (effort < 0) {
            node.best.proved = false;
            return;
        }
        if (next - options.begin() < kPickedOneByOne) {
            std::iter_swap(next, std::min_element(next, options.end(), sooner));
        } else if (next - options.begin() == kPickedOneByOne) {
            std::sort(next, options.end(), sooner);
        }
        try_option(node, *next, effort);
    }
}

}  // namespace lexiko::endgame
