"""Draw the pictures of docs/complexity.md again."""

from pathlib import Path

from lexiko.base.files import write_whole
from lexiko.complexity import Formula, draw, play_out, reduce

IMAGES = Path(__file__).parents[1] / "docs" / "images"

# Each has a formula, and the values that are played.
PICTURES = {
    "solitaire": (Formula(2, ((1, 2), (-1, -2))), {1: True, 2: False}),
    "formation": (Formula(1, ((1,),)), {1: True}),
    "compact": (Formula(1, ((1,), (-1,))), {1: True}),
}

if __name__ == "__main__":
    for name, (formula, values) in PICTURES.items():
        reduction = reduce(formula, name)
        write_whole(IMAGES / f"proof-{name}.svg", draw(reduction, play_out(reduction, values).line))
