#include "bindings/bindings.h"

NB_MODULE(_kernel, module) {
    module.doc() = "The inner loops of Lexiko.";
    lexiko::bind_words(module);
    lexiko::bind_moves(module);
}
