#include "endgame/endgame.h"

namespace lexiko::endgame {
namespace {

// Until the best move is proved, the next-best ones get this much less effort.
constexpr int kRunnerUpLag = 4;

// A round that is not this many times the one before repeats too much, so the steps get longer.
constexpr int kLeastGrowth = 2;
constexpr int kFirstStep = 2;

}  // namespace

Endgame::Endgame(Problem problem, const Rack& other, const Settings& settings)
    : problem_(std::move(problem)), deal_(problem_.deal(other)), settings_(settings) {}

Endgame::Answer Endgame::answer() const {
    const std::lock_guard lock(mutex_);
    return answer_;
}

void Endgame::run() {
    if (started_.exchange(true)) return;
    Memo memo(settings_.table_bytes);
    const auto search = std::make_unique<Search>(problem_.board, settings_, memo, stop_);
    search->start(deal_);
    const std::vector<Play> moves = search->moves();
    choices_ = entrants<Choice>(moves, problem_.asked);
    legal_ = moves.size();
    wanted_ = std::min(problem_.wanted, legal_);

    // Playouts come first, so that there is an answer however soon the search is stopped.
    measure(*search, choices_[0], 0);
    value_asked(*search, 0);
    publish(*search);
    try {
        deepen(*search);
        finished_ = true;
    } catch (const Stopped&) {
        search->start(deal_);
    }
    publish(*search);
}

void Endgame::deepen(Search& search) {
    int effort = 0;
    int runner_up_effort = 0;
    std::uint64_t last_round = 0;
    for (int step = kFirstStep;;) {
        const std::uint64_t before = search.positions();
        if (!solved_ && rank(search, 0, 1, effort)) {
            find_line(search, choices_[0].value);
            solved_ = true;
            effort = runner_up_effort;
            step = kFirstStep;
        }
        runner_up_effort = solved_ ? effort : std::max(effort - kRunnerUpLag, 0);
        const bool ranked = rank(search, 1, wanted_, runner_up_effort);
        if (value_asked(search, runner_up_effort) && ranked && solved_) return;
        publish(search);

        const std::uint64_t round = search.positions() - before;
        if (round < kLeastGrowth * last_round) ++step;
        last_round = round;
        effort = std::min(effort + step, kFullEffort);
    }
}

// Brings the best of the moves from `first` on to the places before `last`, in order. Returns
// whether their values, and that no later move beats them, are proved.
bool Endgame::rank(Search& search, std::size_t first, std::size_t last, int effort) {
    if (first >= last) return true;
    // Between equals a play goes before the pass, which would only put the same choice off.
    const auto merit = [](const Choice& choice) {
        return std::pair(choice.value.estimate, !choice.move.is_pass());
    };
    const auto to_beat = [&](const Choice& holder) {
        return holder.value.estimate + (holder.move.is_pass() ? 0 : 1);
    };
    const auto begin = choices_.begin();
    for (std::size_t i = first; i < legal_; ++i) {
        const int share = i < last ? effort : effort_for(i - last + 1, effort);
        if (share < 0) return false;
        if (search.must_stop()) throw Stopped{};
        Choice choice = choices_[i];
        const bool contends = i < last || search.reaches(choice.move, choice.value,
                                                         to_beat(choices_[last - 1]), share);
        if (contends) measure(search, choice, effort);
        if (first > 0) {
            const int most = std::min(choice.value.estimate, choices_[0].value.estimate);
            choice.value.estimate = std::max(most, choice.value.lower);
        }
        choices_[i].value.lower = choice.value.lower;
        choices_[i].value.upper = choice.value.upper;
        if (!contends) continue;

        // A move that came close goes just behind the wanted ones, where it gets more effort.
        choices_[i] = choice;
        std::size_t place = std::min(i, last);
        while (place > first && merit(choice) > merit(choices_[place - 1])) --place;
        std::rotate(begin + place, begin + i, begin + i + 1);
    }
    const int target = to_beat(choices_[last - 1]);
    return std::all_of(begin + first, begin + last,
                       [](auto& each) { return each.value.exact(); }) &&
           std::all_of(begin + last, begin + legal_,
                       [&](auto& each) { return each.value.upper < target; });
}

bool Endgame::value_asked(Search& search, int effort) {
    bool exact = true;
    for (Choice& choice : choices_) {
        if (!choice.asked) continue;
        if (choice.effort < effort) measure(search, choice, effort);
        exact = exact && choice.value.exact();
    }
    return exact;
}

// If the search is stopped on the way, the choice stays as it was.
void Endgame::measure(Search& search, Choice& choice, int effort) {
    Value value = choice.value;
    search.measure(choice.move, value, effort);
    choice.value = value;
    choice.effort = effort;
}

void Endgame::find_line(Search& search, const Value& value) {
    const std::vector<Play> plays = search.line_after(choices_[0].move, value);
    line_.clear();
    int passes_left = problem_.passes_left;
    for (const Play& play : plays) {
        line_.push_back(move_of(play));
        passes_left = play.is_pass() ? passes_left - 1 : problem_.most_passes;
    }
    // The search ends a deadlock sooner than the rules do.
    if (plays.back().is_pass()) line_.resize(line_.size() + passes_left);
}

void Endgame::publish(Search& search) {
    // What is proved about another move outweighs the estimate of the leader.
    const auto surest = std::ranges::max_element(choices_.begin(), choices_.begin() + legal_, {},
                                                 [](auto& each) { return each.value.lower; });
    if (surest->value.lower > choices_[0].value.estimate) {
        surest->value.estimate = std::max(surest->value.estimate, surest->value.lower);
        surest->effort = std::max(surest->effort, 0);
        std::rotate(choices_.begin(), surest, surest + 1);
    }
    const int best = choices_[0].value.estimate;
    if (!solved_) find_line(search, {.estimate = best});
    Answer answer = {.moves = {},
                     .line = line_,
                     .exact = solved_,
                     .finished = finished_,
                     .positions = search.positions()};
    for (std::size_t i = 0; i < choices_.size(); ++i) {
        const Choice& choice = choices_[i];
        if (choice.effort < 0 || (i >= wanted_ && !choice.asked)) continue;
        Value value = choice.value;
        if (!choice.phony) value.estimate = std::min(value.estimate, best);
        value.estimate = std::clamp(value.estimate, value.lower, value.upper);
        answer.moves.push_back({move_of(choice.move), value.estimate,
                                winning_chance(problem_.lead, value, choice.effort),
                                value.exact()});
    }
    std::stable_sort(answer.moves.begin() + 1, answer.moves.end(),
                     [](const Judged& a, const Judged& b) { return a.spread > b.spread; });
    const std::lock_guard lock(mutex_);
    answer_ = std::move(answer);
}

}  // namespace lexiko::endgame
