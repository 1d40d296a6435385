// Several threads on one endgame. All search the same root move and share the transposition table.
// A thread puts off a move that another is searching, and so mostly finds its value waiting. This
// is known as ABDADA.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "endgame/move_stack.h"

namespace lexiko::endgame {

class Crew {
  public:
    // A null-window search of a root move.
    struct Job {
        Play move;
        int beta = 0;
        int budget = 0;
        std::uint64_t number = 0;
    };

    // Marks a move as being searched, for as long as it lives.
    class Claim {
      public:
        Claim(Crew& crew, Hash move) : slot_(crew.searched_[move % kSlots]) {
            is_first_ = slot_.load(std::memory_order_relaxed) != move;
            if (is_first_) slot_.store(move, std::memory_order_relaxed);
        }
        Claim(const Claim&) = delete;
        Claim& operator=(const Claim&) = delete;
        ~Claim() {
            if (is_first_) slot_.store(0, std::memory_order_relaxed);
        }

        bool is_first() const { return is_first_; }

      private:
        std::atomic<Hash>& slot_;
        bool is_first_;
    };

    // The leader's next search. The helpers drop the one before.
    void post(const Play& move, int beta, int budget) {
        {
            const std::lock_guard lock(mutex_);
            job_ = {move, beta, budget, ++latest_};
        }
        changed_.notify_all();
    }

    void dismiss() {
        {
            const std::lock_guard lock(mutex_);
            dismissed_ = true;
            ++latest_;
        }
        changed_.notify_all();
    }

    // Waits for a later job than the given one. Nothing once the crew is dismissed.
    std::optional<Job> job_after(std::uint64_t number) {
        has_helpers_ = true;
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return dismissed_ || job_.number > number; });
        return dismissed_ ? std::nullopt : std::optional(job_);
    }

    bool is_latest(std::uint64_t number) const {
        return latest_.load(std::memory_order_relaxed) == number;
    }
    bool has_helpers() const { return has_helpers_.load(std::memory_order_relaxed); }

  private:
    static constexpr std::size_t kSlots = 1 << 12;

    std::atomic<std::uint64_t> latest_ = 0;
    std::atomic<bool> has_helpers_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    Job job_;
    bool dismissed_ = false;
    std::array<std::atomic<Hash>, kSlots> searched_{};
};

}  // namespace lexiko::endgame
