#include "play/selfplay.h"

namespace lexiko {
namespace {

std::uint64_t sign(std::uint64_t signature, const Move& move) {
    std::uint64_t bits = (move.score * 64 + move.line) * 64 + move.place;
    for (const Tile tile : move.tiles) bits = bits * 257 + tile;
    return stir(signature + bits);
}

}  // namespace

Table deal(const Engine& engine, Ending ending, Random& random) {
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
      ranker_(engine.portable) {}

GameRecord SelfPlay::play(const std::array<Style, 2>& styles, Random random, bool keep_turns) {
    GameRecord record{};
    Table table = deal(engine_, ending_, random);
    board_ = empty_;
    for (; !table.over; ++record.turn_count) {
        const Move move = ranker_.best(board_, table.rack(), styles[table.turn], table.outlook());
        if (keep_turns) record.turns.push_back({table.rack(), move});
        record.signature = sign(record.signature, move);
        if (move.kind == Kind::kPlay) board_.place(move);
        table.apply(move, random);
    }
    record.scores = {table.scores[0], table.scores[1]};
    return record;
}

}  // namespace lexiko
