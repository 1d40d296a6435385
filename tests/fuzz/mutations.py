"""Ways to spoil a sample, each chosen by a seeded generator."""

import json
import re

ODD_TEXTS = (
    *("", " ", "\t", "\n", "\0", "\x1b[2J", "\ufeff", "\u2028", "\x85", "\N{COMBINING TILDE}"),
    *"\"'\\/?*.,;:#>-+()[]{}=|%",
    *("0", "00", "1", "-1", "2", "7", "22", "256", "1000", "99999", str(2**31), str(2**64)),
    *("9" * 5000, "1e999", "nan", "inf", "0.5", "²", "٣", "ß", "İ", "ǅ", "ﬃ", "😀", "[CH]"),
    *("[" * 3000, "A" * 300, "true", "null"),
)
ODD_VALUES = (
    *(None, True, False, 0, 1, -1, 2, 7, 300, 2**31, -(2**63), 10**400, 0.5, 1e308),
    *(float("nan"), float("inf"), "", " ", "A", "?", "\0", "\ud800", "9" * 5000, "A" * 300),
    *([], [[]], [None], [0], [""], {}, {"": 0}),
)
_TOKEN = re.compile(rb"[A-Za-z\x80-\xff]+|[0-9]+|.", re.DOTALL)


def spoil(data, chance):
    """The sample with one to three faults."""
    for _ in range(chance.choice((1, 1, 2, 3))):
        if data.startswith(b"{") and chance.random() < 0.8:
            data = _spoil_json(data, chance)
        else:
            data = chance.choice((_spoil_byte, _spoil_token, _spoil_token, _spoil_line))(
                data, chance
            )
    return data


def _spoil_byte(data, chance):
    at = chance.randrange(len(data) + 1)
    if chance.random() < 0.2:
        return data[:at]
    return data[:at] + chance.randbytes(1) + data[at + 1 :]


def _spoil_token(data, chance):
    tokens = _TOKEN.findall(data) or [b""]
    new = chance.choice((chance.choice(ODD_TEXTS).encode(), chance.choice(tokens)))
    at = chance.randrange(len(tokens))
    tokens[at : at + chance.choice((0, 1, 1))] = [new]
    return b"".join(tokens)


def _spoil_line(data, chance):
    lines = data.split(b"\n")
    at = chance.randrange(len(lines))
    lines[at : at + chance.randrange(2)] = chance.choices(lines, k=chance.randrange(2))
    return b"\n".join(lines)


def _spoil_json(data, chance):
    """Keep the syntax and change one value. What follows the JSON, such as a body, stays."""
    text = data.decode("latin-1")
    try:
        document, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return data
    places = list(_places(document))
    if not places:
        return data
    holder, key = chance.choice(places)
    other, other_key = chance.choice(places)
    if (lot := chance.random()) < 0.15:
        del holder[key]
    elif lot < 0.4:
        holder[key] = json.loads(json.dumps(other[other_key]))
    else:
        holder[key] = chance.choice(ODD_VALUES)
    spoiled = json.dumps(document, separators=(",", ":"), ensure_ascii=False)
    return (spoiled + text[end:]).encode("latin-1", "backslashreplace")


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
