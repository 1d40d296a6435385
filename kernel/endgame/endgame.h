// Solving a position with an empty bag: the best move, its line, and the next-best moves.
#pragma once

#include <mutex>

#include "endgame/problem.h"

namespace lexiko::endgame {

// One thread runs it. Any other may read the answer so far, or stop it.
class Endgame {
  public:
    struct Judged {
        Move move;
        int spread;
        double win;
        bool exact;
    };
    struct Answer {
        std::vector<Judged> moves;  // the best first
        std::vector<Move> line;
        bool exact = false;     // the best move and its line are proved
        bool finished = false;  // and so is all the rest
        std::uint64_t positions = 0;
    };

    Endgame(Problem problem, const Rack& other, const Settings& settings);

    void run();
    void stop() { stop_ = true; }
    Answer answer() const;

  private:
    struct Choice : Entrant {
        Value value;
        int effort = -1;  // with which it was last measured
    };

    void deepen(Search& search);
    bool rank(Search& search, std::size_t first, std::size_t last, int effort);
    bool value_asked(Search& search, int effort);
    void measure(Search& search, Choice& choice, int effort);
    void publish(Search& search);
    void find_line(Search& search, const Value& value);

    Problem problem_;
    Deal deal_;
    Settings settings_;
    std::atomic<bool> stop_ = false;
    std::atomic<bool> started_ = false;
    std::vector<Choice> choices_;  // the wanted ones in order of value, and phonies last
    std::size_t legal_ = 0;
    std::size_t wanted_ = 0;
    std::vector<Move> line_;
    bool solved_ = false;
    bool finished_ = false;

    mutable std::mutex mutex_;
    Answer answer_;
};

}  // namespace lexiko::endgame
