#include "endgame/pre_endgame.h"

#include <numeric>

namespace lexiko::endgame {
namespace {

// These values chose the moves that won most in 40 close positions, with 0.2 s for each.

// A move whose effort is below 0 by no more than this gets playouts in a share of the worlds.
constexpr int kGlanceEffort = 3;
constexpr int kGlanceShare = 5;

// The opponent, who moves next, gains most from a closer look: this many points on a playout.
constexpr int kPlayoutOptimism = 5;
constexpr int kOptimismWithBag = 20;

// A cell is searched again only for this much more effort.
constexpr int kLeastStep = 2;

// The spread only breaks ties, so it gets this much less effort than who wins.
constexpr int kSpreadLag = 2;

// A move that was asked about gets the effort of this rank, however badly it does.
constexpr std::size_t kAskedRank = 1;

// Static equity says nothing of a pass, so it is tried after this many plays.
constexpr std::ptrdiff_t kPassRank = 30;

// It falls by 1 each time that the rank doubles.
int effort_at(std::size_t rank, int leader_effort) {
    const std::uint64_t place = rank + 1;
    return std::min(leader_effort - static_cast<int>(std::bit_width(place * place)) / 2,
                    kFullEffort);
}

}  // namespace

PreEndgame::PreEndgame(Problem problem, const Rack& known, Tiles hidden, int bag_size,
                       const Leaves& leaves, const Settings& settings)
    : problem_(std::move(problem)),
      worlds_(problem_, known, hidden, bag_size),
      settings_(settings),
      memo_(settings.table_bytes) {
    const std::vector<Play> moves = moves_by_equity(leaves);
    choices_ = entrants<Choice>(moves, problem_.asked);
    legal_ = moves.size();
    usual_.resize(worlds_.in_any_order.size());
    for (Choice& choice : choices_) {
        if (choice.asked || &choice == choices_.data()) enqueue(choice, 0, true);
    }
}

std::vector<Play> PreEndgame::moves_by_equity(const Leaves& leaves) const {
    SubsetValues kept{};
    leaves.evaluate(problem_.rack, kept);
    MoveList list(kMostPlays);
    make_generator(settings_.portable)->find_plays(problem_.board, problem_.rack, kept, list);
    check_complete(list);
    std::vector<Play> moves;
    for (const Move& move : list.sorted()) moves.push_back(play_of(move, problem_.board));
    moves.insert(moves.begin() + std::min(std::ssize(moves), kPassRank), Play{});
    return moves;
}

void PreEndgame::stop() {
    const std::lock_guard lock(mutex_);
    stop_ = true;
    changed_.notify_all();
}

void PreEndgame::run() {
    const auto search = std::make_unique<Search>(problem_.board, settings_, memo_, stop_);
    std::unique_lock lock(mutex_);
    for (Task task{}; next_task(lock, task);) {
        Cell& cell = task.choice->cells[task.world];
        Cell result = cell;
        const std::uint64_t before = search->positions();
        ++running_;
        lock.unlock();
        try {
            solve(*search, task, result.value);
            result = {result.value, task.effort};
        } catch (const Stopped&) {
            result = cell;
        }
        lock.lock();
        --running_;
        cell = result;
        if (task.choice == choices_.data() && task.needed)
            usual_[worlds_.after(task.choice->move)[task.world].unordered] = cell.value.estimate;
        add_up(*task.choice);
        positions_ += search->positions() - before;
        if (search->must_stop()) stop_ = true;
        changed_.notify_all();
    }
}

// Waits for a task, and returns false if there will be none.
bool PreEndgame::next_task(std::unique_lock<std::mutex>& lock, Task& task) {
    while (queue_.empty() && !stop_ && !finished_) {
        if (plan_round()) continue;
        if (running_ > 0) {
            changed_.wait(lock);
        } else {
            finished_ = true;
            changed_.notify_all();
        }
    }
    if (queue_.empty() || (stop_ && !queue_.front().needed)) return false;
    task = queue_.front();
    queue_.pop_front();
    return true;
}

// The legal moves that are ready, best first, and then the rest by static equity.
std::vector<std::size_t> PreEndgame::ranking(bool Choice::* ready, double Tally::* wins) const {
    std::vector<std::size_t> order(legal_);
    std::iota(order.begin(), order.end(), 0);
    const auto rest = std::stable_partition(order.begin(), order.end(),
                                            [&](std::size_t i) { return choices_[i].*ready; });
    std::ranges::stable_sort(order.begin(), rest, std::greater(), [&](std::size_t i) {
        const Choice& choice = choices_[i];
        return merit(choice, choice.tally.*wins, choice.tally.spread);
    });
    return order;
}

// A move that keeps tiles in the bag is judged less surely, so it loses a tie in wins.
std::tuple<double, bool, double> PreEndgame::merit(const Choice& choice, double wins,
                                                   double spread) const {
    return {wins, worlds_.empties_bag(choice.move), spread};
}

// Returns whether there is still a cell in doubt that no thread has.
bool PreEndgame::plan_round() {
    const std::vector<std::size_t> order = ranking(&Choice::glanced, &Tally::hope);
    const std::size_t wanted = std::min(problem_.wanted, legal_);
    const Choice& bar = choices_[order[wanted - 1]];
    const auto beaten = [&](const Choice& choice) {
        return choice.tried && bar.tried &&
               merit(choice, choice.tally.most_win, choice.tally.most_spread) <=
                   merit(bar, bar.tally.least_win, bar.tally.least_spread);
    };
    const auto open = [](const Cell& cell) { return !cell.taken && !cell.value.exact(); };

    round_effort_ = std::min(round_effort_ + 1, 2 * kFullEffort);
    bool in_doubt = false;
    std::size_t rank = 0;
    for (std::size_t i = 0; i < choices_.size(); ++i) {
        Choice& choice = choices_[i < legal_ ? order[i] : i];
        if (i >= wanted && !choice.asked && beaten(choice)) continue;
        const bool waiting = !choice.glanced || std::ranges::none_of(choice.cells, open);
        if (!choice.cells.empty() && waiting) continue;
        in_doubt = true;
        const std::size_t place = choice.asked ? std::min(rank, kAskedRank) : rank;
        const int effort = effort_at(place, round_effort_);
        if (effort >= -kGlanceEffort) enqueue(choice, effort, false);
        ++rank;
    }
    return in_doubt;
}

void PreEndgame::enqueue(Choice& choice, int effort, bool needed) {
    const std::size_t all = worlds_.after(choice.move).size();
    choice.cells.resize(all);
    // A move must do well in a glance before it gets more.
    const bool glance = !needed && (effort < 0 || !choice.glanced);
    for (std::size_t world = 0; world < (glance ? (all - 1) / kGlanceShare + 1 : all); ++world) {
        Cell& cell = choice.cells[world];
        const bool fresh = cell.effort < 0;
        if (cell.taken || cell.value.exact()) continue;
        if (!fresh && effort < std::min(cell.effort + kLeastStep, kFullEffort)) continue;
        cell.taken = true;
        queue_.push_back({&choice, world, fresh ? 0 : effort, needed});
    }
}

void PreEndgame::solve(Search& search, const Task& task, Value& value) const {
    const Play& move = task.choice->move;
    search.start(worlds_.after(move)[task.world].deal);
    const int level = -problem_.lead;
    if (task.effort < kSpreadLag) {
        search.reaches(move, value, level + 1, task.effort);
        return;
    }
    search.measure(move, value,
                   task.effort == kFullEffort ? kFullEffort : task.effort - kSpreadLag);
    const int spread = value.estimate;
    if (search.reaches(move, value, level + 1, task.effort)) {
        value.estimate = std::max(spread, level + 1);
    } else if (search.reaches(move, value, level, task.effort)) {
        value.estimate = level;
    } else {
        value.estimate = std::min(spread, level - 1);
    }
    value.estimate = std::clamp(value.estimate, value.lower, value.upper);
}

double PreEndgame::chance_of(const Choice& choice, const Cell& cell) const {
    Value wary = cell.value;
    const int optimism = worlds_.empties_bag(choice.move) ? kPlayoutOptimism : kOptimismWithBag;
    wary.estimate -= 2 * optimism / (2 + cell.effort);
    return winning_chance(problem_.lead, wary, cell.effort);
}

void PreEndgame::add_up(Choice& choice) const {
    // 1. Where a move has not been tried, it is taken to differ from the first move as elsewhere.
    const std::vector<World>& worlds = worlds_.after(choice.move);
    const auto usual = [&](std::size_t world) -> Points { return usual_[worlds[world].unordered]; };
    Points difference = 0;
    Points tried = 0;
    for (std::size_t world = 0; world < worlds.size(); ++world) {
        if (choice.cells[world].effort < 0) continue;
        difference += choice.cells[world].value.estimate - usual(world);
        ++tried;
    }
    choice.glanced = tried > 0;
    choice.tried = tried == std::ssize(worlds);

    // 2. The sums.
    Tally& tally = choice.tally = {};
    for (std::size_t world = 0; choice.glanced && world < worlds.size(); ++world) {
        Cell cell = choice.cells[world];
        if (cell.effort < 0) cell = {{static_cast<int>(usual(world) + difference / tried)}, 0};
        const double ways = worlds[world].ways;
        tally.hope += ways * winning_chance(problem_.lead, cell.value, cell.effort);
        tally.win += ways * chance_of(choice, cell);
        tally.least_win += ways * result_of(problem_.lead + cell.value.lower);
        tally.most_win += ways * result_of(problem_.lead + cell.value.upper);
        tally.spread += ways * cell.value.estimate;
        tally.least_spread += ways * cell.value.lower;
        tally.most_spread += ways * cell.value.upper;
    }
}

PreEndgame::Judged PreEndgame::judged(const Choice& choice) const {
    const Tally& tally = choice.tally;
    Judged result = {.move = move_of(choice.move),
                     .win = tally.win / worlds_.ways,
                     .spread = tally.spread / worlds_.ways,
                     .settled = tally.least_win == tally.most_win,
                     .exact = tally.least_spread == tally.most_spread,
                     .draws = {}};
    for (std::size_t i = 0; i < choice.cells.size(); ++i) {
        const auto& [deal, ways, unordered] = worlds_.after(choice.move)[i];
        const Cell& cell = choice.cells[i];
        result.draws.push_back({{deal.bag.rend() - worlds_.bag_size, deal.bag.rend()},
                                static_cast<double>(ways) / worlds_.ways,
                                chance_of(choice, cell),
                                cell.value.estimate});
    }
    return result;
}

PreEndgame::Answer PreEndgame::answer() const {
    const std::lock_guard lock(mutex_);
    Answer answer = {.moves = {}, .legal = legal_, .finished = finished_, .positions = positions_};
    const std::vector<std::size_t> order = ranking(&Choice::tried, &Tally::win);
    for (std::size_t i = 0; i < choices_.size(); ++i) {
        const Choice& choice = choices_[i < legal_ ? order[i] : i];
        if (!choice.tried || (choice.phony && answer.moves.empty())) continue;
        if (!choice.phony) ++answer.tried;
        if (choice.asked || (!choice.phony && i < problem_.wanted))
            answer.moves.push_back(judged(choice));
    }
    return answer;
}

}  // namespace lexiko::endgame
