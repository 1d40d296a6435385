#include "play/selfplay.h"

#include "play/evaluator.h"

namespace lexiko {
namespace {

std::uint64_t sign(std::uint64_t signature, const Move& move) {
    std::uint64_t bits = (move.score * 64 + move.line) * 64 + move.place;
    for (const Tile tile : move.tiles) bits = bits * 257 + tile;
    return stir(signature + bits);
}

}  // namespace

Table deal(const Engine& engine, Ending ending, Random& random) {
    require(std::ssize(engine.tiles) >= 2 * Points{engine.edition.rack_size},
            "too few tiles for two racks");
    Table table = {.edition = &engine.edition, .ending = ending, .bag = engine.tiles};
    shuffle(table.bag, random, table.bag_size());
    for (int seat = 0; seat < table.players; ++seat) table.refill(table.racks[seat]);
    return table;
}

SelfPlay::SelfPlay(const Engine& engine, Ending ending)
    : engine_(engine),
      ending_(ending),
      empty_(engine.empty_board()),
      board_(empty_),
      scratch_(empty_),
      ranker_(engine.portable) {}

Move SelfPlay::choose(const Table& table, const Style& style) {
    if (style.evaluator == nullptr)
        return ranker_.best(board_, table.rack(), style, table.outlook());
    MoveList list(Evaluator::kCandidates, Evaluator::kWindow);
    ranker_.rank(board_, table.rack(), style, table.outlook(), list);
    std::vector<Move> moves = list.sorted();
    style.evaluator->revise(moves, board_, scratch_, as_seen(table), *style.leaves);
    return moves.front();
}

GameRecord SelfPlay::play(const std::array<Style, 2>& styles, Random random, bool keep_turns) {
    GameRecord record{};
    Table table = deal(engine_, ending_, random);
    board_ = empty_;
    for (; !table.over; ++record.turn_count) {
        const Move move = choose(table, styles[table.turn]);
        if (keep_turns) record.turns.push_back({table.rack(), move});
        record.signature = sign(record.signature, move);
        if (move.kind == Kind::kPlay) board_.place(move);
        table.apply(move, random);
    }
    record.scores = {table.scores[0], table.scores[1]};
    record.racks = {table.racks[0], table.racks[1]};
    return record;
}

}  // namespace lexiko
