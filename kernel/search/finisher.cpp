#include "search/finisher.h"

namespace lexiko {
namespace {

// Static play is typically off by 16 points, and seldom by this many.
constexpr Points kClearMargin = 50;

// It costs a third more than no effort at all, and makes less than half of the mistakes.
constexpr int kFinishingEffort = 2;

// A finisher serves a few dozen rollouts. The positions are for all of them together.
constexpr std::size_t kFinishingTable = 1 << 16;
constexpr std::size_t kFinishingCache = 1 << 20;
constexpr std::uint64_t kFinishingPositions = 5000;

// Such a rack has too many plays to list, and static play goes out with it well enough.
bool has_two_blanks(const endgame::Hand& hand) {
    return std::ranges::count(hand.rack.tiles(), kBlank) > 1;
}

}  // namespace

Finisher::Finisher(const Board& root, bool portable)
    : memo_(kFinishingTable),
      search_(root, {kFinishingTable, kFinishingCache, kFinishingPositions, true, portable}, memo_,
              never_stop_) {}

void Finisher::begin_rollout() {
    laid_.clear();
    start_.reset();
    fits_ = true;
}

void Finisher::follow(const Table& table, const Board& board, const Move& move) {
    fits_ = fits_ && move.score <= endgame::kMostScore;
    if (start_ || !fits_) return;
    if (table.bag.empty()) {
        const int passes_left = table.ending.scoreless_limit - table.scoreless;
        start_ = {.deal = {{board.edition(), table.rack()},
                           {board.edition(), table.racks[1 - table.turn]},
                           std::clamp(passes_left, 1, endgame::kPassesAfterPlay)},
                  .turn = table.turn,
                  .lead = table.lead(table.turn)};
    } else if (move.kind == Kind::kPlay) {
        laid_.push_back(endgame::play_of(move, board));
    }
}

std::optional<Points> Finisher::margin(const Table& at_end, int seat) {
    if (!start_ || !fits_ || std::abs(at_end.lead(seat)) >= kClearMargin) return {};
    const auto& [deal, turn, lead] = *start_;
    if (has_two_blanks(deal.mover) || has_two_blanks(deal.other)) return {};
    search_.start(deal, laid_);
    try {
        const Points ahead = lead + search_.guess(static_cast<int>(1 - lead), kFinishingEffort);
        return turn == seat ? ahead : -ahead;
    } catch (const endgame::Stopped&) {
        return {};
    } catch (const std::invalid_argument&) {  // a rack or a score that the solver refuses
        return {};
    }
}

}  // namespace lexiko
