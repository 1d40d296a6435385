#include "endgame/pre_endgame.h"

#include <map>
#include <numeric>

namespace lexiko::endgame {
namespace {

// The leader's effort before the first round, what a round adds, and what a move gets less each
// time that its rank doubles.
constexpr int kOpeningEffort = 5;
constexpr int kRoundEffort = 1;
constexpr int kRankEffort = 2;

// A cell is searched again only for this much more effort.
constexpr int kLeastStep = 2;

// The spread only breaks ties, so it gets this much less effort than who wins.
constexpr int kSpreadLag = 2;

// A move that was asked about gets the effort of this rank, however badly it does.
constexpr std::size_t kAskedRank = 1;

// Static equity says nothing of a pass, so it is tried after this many plays.
constexpr std::ptrdiff_t kPassRank = 30;

}  // namespace

PreEndgame::PreEndgame(Problem problem, const Rack& known, Tiles hidden, int bag_size,
                       const Leaves& leaves, const Settings& settings)
    : problem_(std::move(problem)),
      bag_size_(bag_size),
      settings_(settings),
      memo_(settings.table_bytes),
      round_effort_(kOpeningEffort) {
    add_worlds(known, hidden);
    const std::vector<Play> moves = moves_by_equity(leaves);
    choices_ = entrants<Choice>(moves, problem_.asked);
    legal_ = moves.size();
    for (Choice& choice : choices_) {
        if (choice.asked || &choice == choices_.data()) enqueue(choice, 0, true);
    }
}

void PreEndgame::add_worlds(const Rack& known, Tiles hidden) {
    static_assert(kMaxBag == 2);
    using Worlds = std::map<std::array<Tile, kMaxBag>, World>;
    Worlds in_order;
    Worlds in_any_order;
    for (std::size_t first = 0; first < hidden.size(); ++first) {
        for (std::size_t last = 0; last < hidden.size(); ++last) {
            if ((first == last) != (bag_size_ == 1)) continue;
            Rack other = known;
            for (std::size_t i = 0; i < hidden.size(); ++i) {
                if (i != first && i != last) other.add(hidden[i]);
            }
            const auto count = [&](Worlds& worlds, Tile sooner, Tile later) {
                World& world = worlds[{sooner, later}];
                world.deal = problem_.deal(other);
                world.deal.bag_size = bag_size_;
                world.deal.bag[0] = later;
                world.deal.bag[bag_size_ - 1] = sooner;
                ++world.ways;
            };
            count(in_order, hidden[first], hidden[last]);
            count(in_any_order, std::min(hidden[first], hidden[last]),
                  std::max(hidden[first], hidden[last]));
            ++ways_;
        }
    }
    for (const auto& [bag, world] : in_order) in_order_.push_back(world);
    for (const auto& [bag, world] : in_any_order) in_any_order_.push_back(world);
}

std::vector<Play> PreEndgame::moves_by_equity(const Leaves& leaves) const {
    SubsetValues kept{};
    leaves.evaluate(problem_.rack, kept);
    MoveList list(MoveList::kAll);
    make_generator(settings_.portable)->find_plays(problem_.board, problem_.rack, kept, list);
    std::vector<Play> moves;
    for (const Move& move : list.sorted()) moves.push_back(play_of(move, problem_.board));
    moves.insert(moves.begin() + std::min(std::ssize(moves), kPassRank), Play{});
    return moves;
}

const std::vector<PreEndgame::World>& PreEndgame::worlds_of(const Choice& choice) const {
    return std::popcount(choice.move.used) >= bag_size_ ? in_any_order_ : in_order_;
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

// The legal moves that have been tried, best first, and then the rest by static equity.
std::vector<std::size_t> PreEndgame::ranking() const {
    std::vector<std::size_t> order(legal_);
    std::iota(order.begin(), order.end(), 0);
    const auto untried = std::stable_partition(order.begin(), order.end(),
                                               [&](std::size_t i) { return choices_[i].tried; });
    // A move that keeps tiles in the bag is judged less surely, so it loses a tie in wins.
    std::ranges::stable_sort(order.begin(), untried, std::greater(), [&](std::size_t i) {
        const Choice& choice = choices_[i];
        return std::tuple(choice.tally.win, std::popcount(choice.move.used) >= bag_size_,
                          choice.tally.spread);
    });
    return order;
}

// Returns whether there is still a cell in doubt that no thread has.
bool PreEndgame::plan_round() {
    const std::vector<std::size_t> order = ranking();
    const std::size_t wanted = std::min(problem_.wanted, legal_);
    const Choice& bar = choices_[order[wanted - 1]];
    const auto beaten = [&](const Choice& choice) {
        return choice.tried && std::pair(choice.tally.most_win, choice.tally.most_spread) <=
                                   std::pair(bar.tally.least_win, bar.tally.least_spread);
    };
    const auto open = [](const Cell& cell) { return !cell.taken && !cell.value.exact(); };

    round_effort_ = std::min(round_effort_ + kRoundEffort, 2 * kFullEffort);
    bool in_doubt = false;
    std::size_t rank = 0;
    for (std::size_t i = 0; i < choices_.size(); ++i) {
        Choice& choice = choices_[i < legal_ ? order[i] : i];
        if (i >= wanted && !choice.asked && beaten(choice)) continue;
        if (!choice.cells.empty() && std::ranges::none_of(choice.cells, open)) continue;
        in_doubt = true;
        const std::size_t place = choice.asked ? std::min(rank, kAskedRank) : rank;
        const int effort =
            round_effort_ - kRankEffort * static_cast<int>(std::bit_width(place / 2));
        if (effort >= 0) enqueue(choice, std::min(effort, kFullEffort), false);
        ++rank;
    }
    return in_doubt;
}

void PreEndgame::enqueue(Choice& choice, int effort, bool needed) {
    choice.cells.resize(worlds_of(choice).size());
    for (std::size_t world = 0; world < choice.cells.size(); ++world) {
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
    search.start(worlds_of(*task.choice)[task.world].deal);
    const int lagging = task.effort == kFullEffort ? kFullEffort : task.effort - kSpreadLag;
    search.measure(move, value, std::max(lagging, 0));
    if (task.effort == 0) return;

    const int spread = value.estimate;
    const int level = -problem_.lead;
    if (search.reaches(move, value, level + 1, task.effort)) {
        value.estimate = std::max(spread, level + 1);
    } else if (search.reaches(move, value, level, task.effort)) {
        value.estimate = level;
    } else {
        value.estimate = std::min(spread, level - 1);
    }
    value.estimate = std::clamp(value.estimate, value.lower, value.upper);
}

void PreEndgame::add_up(Choice& choice) const {
    choice.tried = std::ranges::all_of(choice.cells, [](auto& cell) { return cell.effort >= 0; });
    Tally& tally = choice.tally = {};
    for (std::size_t world = 0; choice.tried && world < choice.cells.size(); ++world) {
        const Cell& cell = choice.cells[world];
        const double ways = worlds_of(choice)[world].ways;
        tally.win += ways * winning_chance(problem_.lead, cell.value, cell.effort);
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
                     .win = tally.win / ways_,
                     .spread = tally.spread / ways_,
                     .settled = tally.least_win == tally.most_win,
                     .exact = tally.least_spread == tally.most_spread,
                     .draws = {}};
    for (std::size_t i = 0; i < choice.cells.size(); ++i) {
        const auto& [deal, ways] = worlds_of(choice)[i];
        const Cell& cell = choice.cells[i];
        result.draws.push_back({{deal.bag.rend() - bag_size_, deal.bag.rend()},
                                static_cast<double>(ways) / ways_,
                                winning_chance(problem_.lead, cell.value, cell.effort),
                                cell.value.estimate});
    }
    return result;
}

PreEndgame::Answer PreEndgame::answer() const {
    const std::lock_guard lock(mutex_);
    Answer answer = {.moves = {}, .legal = legal_, .finished = finished_, .positions = positions_};
    const std::vector<std::size_t> order = ranking();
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
