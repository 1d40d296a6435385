#include "endgame/play_cache.h"

namespace lexiko::endgame {
namespace {

constexpr std::size_t kBlockSize = 1 << 13;
constexpr SubsetValues kNothingKept{};

}  // namespace

PlayCache::PlayCache(std::size_t bytes, bool portable)
    : entries_(bytes / 2),
      capacity_(bytes / 2 / sizeof(Play)),
      generator_(make_generator(portable)) {}

Board::LineSet PlayCache::recall(const Trail& trail, const Hand& hand, Plays& plays) const {
    Board::LineSet missing = 0;
    std::size_t count = 0;
    for (int line = 0; line < trail.line_count(); ++line) {
        const Hash key = key_of(trail, hand, line);
        const Entry& entry = entries_[key];
        const bool known = entry.key == key;
        missing |= Board::LineSet{!known} << line;
        plays.lines_[count] = {entry.first, entry.count};
        count += static_cast<std::size_t>(known) & static_cast<std::size_t>(entry.count > 0);
    }
    plays.count_ = count;
    return missing;
}

LinePlays PlayCache::recall_line(const Trail& trail, const Hand& hand, int line) const {
    const Hash key = key_of(trail, hand, line);
    const Entry& entry = entries_[key];
    return entry.key == key ? LinePlays(entry.first, entry.count) : LinePlays();
}

void PlayCache::complete(Trail& trail, const Hand& hand, Board::LineSet missing, Plays& plays) {
    if (missing == 0) return;
    const Board& board = trail.board();
    found_.clear();
    generator_->find_plays(board, hand.rack, kNothingKept, found_, missing);

    std::vector<Play>& block = block_for(found_.unsorted().size());
    const auto start = std::ssize(block);
    for (const Move& move : found_.unsorted()) block.push_back(play_of(move, board));
    const unsigned whole = hand.rack.whole();
    std::sort(block.begin() + start, block.end(), [whole](const Play& a, const Play& b) {
        return std::tuple(a.line, a.used != whole, b.gain, a.places, a.tiles) <
               std::tuple(b.line, b.used != whole, a.gain, b.places, b.tiles);
    });

    const Play* next = block.data() + start;
    while (missing != 0) {
        const int line = take_lowest(missing);
        const Play* first = next;
        while (next != block.data() + block.size() && next->line == line) ++next;
        const Hash key = key_of(trail, hand, line);
        entries_[key] = {key, first, static_cast<std::size_t>(next - first)};
        if (next != first) plays.lines_[plays.count_++] = {first, next};
    }
}

std::vector<Play>& PlayCache::block_for(std::size_t count) {
    stored_ += count;
    for (; block_ < blocks_.size(); ++block_) {
        std::vector<Play>& block = blocks_[block_];
        if (block.empty()) block.reserve(count);
        if (block.size() + count <= block.capacity()) return block;
    }
    blocks_.emplace_back().reserve(std::max(count, kBlockSize));
    return blocks_.back();
}

void PlayCache::make_room() {
    if (stored_ < capacity_) return;
    era_ = Random(era_).next();
    std::erase_if(blocks_, [](const auto& block) { return block.capacity() > kBlockSize; });
    for (std::vector<Play>& block : blocks_) block.clear();
    block_ = stored_ = 0;
}

}  // namespace lexiko::endgame
