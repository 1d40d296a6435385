// The transposition table: what earlier searches found out about a position.
#pragma once

#include <atomic>

#include "endgame/trail.h"
#include "endgame/zeroed.h"

namespace lexiko::endgame {

struct Note {
    static constexpr std::uint8_t kNoHint = 0xFF;

    int lower = -kInfinite;  // proved
    int upper = kInfinite;
    int likely_lower = -kInfinite;  // found with the effort below
    int likely_upper = kInfinite;
    std::uint8_t lower_effort = 0;
    std::uint8_t upper_effort = 0;
    std::uint8_t work = 0;             // the bits in the number of positions that all this took
    std::uint8_t hint_line = kNoHint;  // the move that last reached its target
    std::uint32_t hint_number = 0;     // among the plays of that line
};

// Threads share it without locks: a slot that two of them wrote at once matches no key.
class Memo {
  public:
    explicit Memo(std::size_t bytes) : buckets_(bytes) {}

    Note read(Hash key) const {
        for (const Slot& slot : buckets_[key].slots) {
            const auto [owner, note] = slot.load();
            if (owner == key) return note;
        }
        return {};
    }

    // The first slot keeps the note that took most work, and the second the latest.
    void write(Hash key, const Note& note) {
        auto& [dear, latest] = buckets_[key].slots;
        const auto [owner, held] = dear.load();
        if (owner != key && note.work < held.work) return latest.store(key, note);
        if (owner != key) latest.store(owner, held);
        dear.store(key, note);
    }

  private:
    struct Slot {
        using Words = std::array<Hash, sizeof(Note) / sizeof(Hash)>;

        static Hash checksum(const Words& words) {
            return stir(words[0] + stir(words[1])) + words[2];
        }

        std::pair<Hash, Note> load() const {
            Words copy;
            for (std::size_t i = 0; i < copy.size(); ++i)
                copy[i] = words[i].load(std::memory_order_relaxed);
            return {seal.load(std::memory_order_relaxed) ^ checksum(copy),
                    std::bit_cast<Note>(copy)};
        }

        void store(Hash key, const Note& note) {
            const auto copy = std::bit_cast<Words>(note);
            for (std::size_t i = 0; i < copy.size(); ++i)
                words[i].store(copy[i], std::memory_order_relaxed);
            seal.store(key ^ checksum(copy), std::memory_order_relaxed);
        }

        std::atomic<Hash> seal;
        std::array<std::atomic<Hash>, std::tuple_size_v<Words>> words;
    };
    struct alignas(64) Bucket {
        std::array<Slot, 2> slots;
    };

    ZeroedTable<Bucket> buckets_;
};

}  // namespace lexiko::endgame
