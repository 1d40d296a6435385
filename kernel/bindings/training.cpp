#include "bindings/bindings.h"
#include "training/leave_samples.h"
#include "training/move_samples.h"

namespace lexiko {
namespace {

nb::tuple sample(const Engine& engine, const Style& style, Ending ending, std::uint64_t seed,
                 std::uint64_t start, std::uint16_t games, std::uint8_t racks_per_board) {
    LeaveSamples samples;
    {
        const nb::gil_scoped_release unlocked;
        samples = sample_leaves(engine, style, ending, seed, start, games, racks_per_board);
    }
    return nb::make_tuple(raw(samples.racks), raw(samples.gains), raw(samples.outcomes));
}

void tally(const Leaves& layout, int rack_size, const nb::bytes& racks,
           const Buffer<const float>& gains, const Buffer<double>& sums) {
    const LeaveSamples samples = {
        copy_of(racks), {span_of(gains).begin(), span_of(gains).end()}, {}};
    const nb::gil_scoped_release unlocked;
    tally_leaves(layout, rack_size, samples, span_of(sums));
}

nb::tuple compare(const Engine& engine, const Style& style, const Chances& chances, Ending ending,
                  std::uint64_t seed, std::uint64_t start, std::uint16_t games,
                  const MovePlan& plan) {
    MoveSamples samples;
    {
        const nb::gil_scoped_release unlocked;
        samples = sample_moves(engine, style, chances, ending, seed, start, games, plan);
    }
    return nb::make_tuple(raw(samples.features), raw(samples.results));
}

}  // namespace

void bind_training(nb::module_& module) {
    nb::class_<MovePlan>(module, "MovePlan")
        .def(nb::init<std::uint8_t, std::uint8_t, std::uint8_t, std::uint8_t>());
    module.def("sample_moves", &compare);
    module.def("sample_leaves", &sample);
    module.def("tally_leaves", &tally, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
               nb::arg().noconvert());
}

}  // namespace lexiko
