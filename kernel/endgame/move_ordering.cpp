#include "endgame/move_ordering.h"

namespace lexiko::endgame {
namespace {

constexpr int kNone = Threats::kNone;

// In points. They are rough guesses; twice the tile bonus proved as many hard endgames.
constexpr int kTileBonus = 2;          // for each tile played
constexpr int kQuickBonus = 10;        // for reaching the target by going out next turn
constexpr int kUnstoppableBonus = 10;  // the same with two places to do it
constexpr int kLoneOutRisk = 4;        // that the only place to go out is blocked
constexpr int kSlowRisk = 4;           // that a plan of three turns comes to nothing
constexpr int kPassCost = 5;

Places widened(Places places) { return places | places << 1 | places >> 1; }

// Whether two plays overlap or touch.
bool clash(const Play& a, const Play& b, int size) {
    if ((a.line < size) == (b.line < size))
        return std::abs(a.line - b.line) <= 1 && (widened(a.places) & b.places) != 0;
    const auto passes = [size](const Play& play, int line) {
        return (widened(play.places) >> (line < size ? line : line - size) & 1) != 0;
    };
    return passes(a, b.line) && passes(b, a.line);
}

int gain_of(const Play* play) { return play == nullptr ? kNone : play->gain; }

}  // namespace

void MoveOrdering::Plans::fill(const Rack& rack, const Plays& plays, int size) {
    const unsigned whole = rack.whole();
    for (unsigned tiles = 0; tiles <= whole; ++tiles)
        subsets[tiles] = {nullptr, nullptr, kNone, kNone, 0, 0};
    for (const LinePlays line : plays.lines()) {
        for (const Play& play : line) {
            Subset& subset = subsets[play.used];
            if (play.gain <= gain_of(subset.spare)) continue;
            const bool apart = subset.best != nullptr && !clash(play, *subset.best, size);
            if (play.gain > gain_of(subset.best)) {
                if (apart) subset.spare = subset.best;
                subset.best = &play;
            } else if (apart) {
                subset.spare = &play;
            }
        }
    }

    const unsigned twins = rack.twins();
    for (unsigned tiles = 1; tiles <= whole; ++tiles) {
        Subset& subset = subsets[tiles];
        if (const unsigned later = tiles & twins & ~(tiles << 1); later != 0) {
            subset = subsets[tiles ^ later ^ later >> 1];
            continue;
        }
        int in_two = subset.one_turn = subset.out_in_one = gain_of(subset.best);
        const unsigned rest = tiles & (tiles - 1);
        for (unsigned part = rest; part != 0; part = (part - 1) & rest)
            in_two = std::max(in_two, subsets[part].out_in_one + subsets[tiles ^ part].out_in_one);
        subset.two_turns = subset.out_in_two = in_two;
        for (unsigned each = tiles; each != 0;) {
            const Subset& fewer = subsets[tiles ^ 1U << take_lowest(each)];
            subset.one_turn = std::max(subset.one_turn, fewer.one_turn);
            subset.two_turns = std::max(subset.two_turns, fewer.two_turns);
        }
    }
}

void MoveOrdering::prepare(const MoveStack& stack, const Plays& own, const Plays& others) {
    deal_ = &stack.deal();
    size_ = stack.size();
    own_.fill(deal_->mover.rack, own, size_);
    others_.fill(deal_->other.rack, others, size_);
    replies_.clear(stack);
    for (const LinePlays line : others.lines()) replies_.offer(line.front());

    const unsigned whole = deal_->other.rack.whole();
    their_out_in_three_ = kNone;
    for (unsigned first = 1; first < whole; ++first) {
        their_out_in_three_ =
            std::max(their_out_in_three_,
                     others_.subsets[first].out_in_one + others_.subsets[whole ^ first].out_in_two);
    }
}

int MoveOrdering::priority(const Play& play, int upper_bound, int beta) {
    const Plans::Subset& leave = own_.subsets[deal_->mover.rack.whole() ^ play.used];
    const Plans::Subset& theirs = others_.subsets[deal_->other.rack.whole()];
    const int reply = std::max(replies_.surviving(play.line, play.places), 0);
    if (deal_->bag_size > 0) return play.score - reply + leave.one_turn / 2;

    // 1. Where the mover could go out next turn, away from this play.
    const auto free = [&](const Play* out) { return out != nullptr && !clash(play, *out, size_); };
    const bool best_free = free(leave.best);
    const bool spare_free = free(leave.spare);
    const bool unstoppable = best_free && spare_free;
    const int next = best_free ? leave.best->gain : spare_free ? leave.spare->gain : kNone;
    const int out = unstoppable ? (next + leave.spare->gain) / 2 : next - kLoneOutRisk;

    // 2. Minimax over the next turns, from the last one back: each player goes out or plays on.
    int slow = leave.two_turns - std::max(theirs.two_turns, their_out_in_three_);
    slow = std::max(slow, leave.out_in_two - theirs.two_turns) - kSlowRisk;
    slow = std::min(slow, leave.one_turn - theirs.out_in_two);
    const int now = play.gain + 2 * (deal_->other.value - deal_->mover.value) - reply;
    const int quick = std::min(upper_bound, now + out);
    int priority = std::max(quick, std::min(upper_bound, now + theirs.one_turn + slow));

    // 3. Favour short proofs.
    if (quick >= beta) priority += kQuickBonus + (unstoppable ? kUnstoppableBonus : 0);
    return priority + (play.is_pass() ? -kPassCost : kTileBonus * std::popcount(play.used));
}

}  // namespace lexiko::endgame
