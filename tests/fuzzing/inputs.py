"""Makes texts to try: real ones with slips in them, soups of a parser's own words, and long repeats."""

import re

LONGEST_MESSAGE = 4096

NUMBERS = [
    *("0", "00", "1", "2", "5", "7", "12", "13", "18", "23", "24", "25", "30", "31", "59", "60", "99", "100", "366"),
    *("1970", "2027", "2199", "2200", "9999", "3660", "9" * 9, "9" * 18, "9" * 30, "9" * 4400, str(2**53), str(2**63)),
    *("-1", "1e9", "0.001", "1,5", "1.30", "1,500", "1 500", "1/0", "1/2", "²", "½", "①", "٣", "१२", "１８", "Ⅻ"),
]
EDGES = [
    *("00:00", "24:00", "23:59", "01:30", "9:30", "12:00:00", "00:00-24:00", "UTC+01:00", "UTC-19:59", "+23:59"),
    *("29.02", "31.04", "31.12", "2/3", "0.0.0", "0001-01-01", "1970-01-01", "2027-03-28", "2027-10-31", "2028-02-29"),
    *("2199-12-31", "9999-12-31", "31.12.9999", "00010101T000000Z", "99991231T235959Z"),
]
MARKS = [*"-–,;:./+()[]{}\"'«»?!%$£₽@#=\\|_ \t\n\r\0", *"\u00a0\u200b\u202e\u0301\ufe0f\ufeffİßſ🙂", "<b>", "&amp;"]
_SCRIPTS = [str.maketrans("0123456789", digits) for digits in ("٠١٢٣٤٥٦٧٨٩", "０１２３４５６７８９", "⁰¹²³⁴⁵⁶⁷⁸⁹")]
_PIECE = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


def any_piece(chance, words):
    return chance.choice(chance.choice([words, words, words, NUMBERS, NUMBERS[:19], EDGES, MARKS]))


def soup(chance, words, size):
    return "".join(any_piece(chance, words) + chance.choice([" ", " ", " ", ""]) for _ in range(size)).strip()


def mutated(chance, text, words):
    """With a few pieces changed, added, lost or moved."""
    pieces = _PIECE.findall(text)
    for _ in range(chance.choice([1, 1, 1, 2, 2, 4])):
        at = chance.randrange(len(pieces) + 1)
        run = slice(at, at + chance.choice([1, 1, 2, 5]))
        match chance.randrange(9):
            case 0 | 1 | 2 if numbers := [place for place, piece in enumerate(pieces) if piece.isdigit()]:
                pieces[chance.choice(numbers)] = chance.choice(chance.choice([NUMBERS, NUMBERS[:19]]))
            case 3:
                pieces.insert(at, f" {any_piece(chance, words)} ")
            case 4:
                del pieces[run]
            case 5:
                pieces.insert(chance.randrange(len(pieces) + 1), "".join(pieces[run]))
            case 6:
                pieces[at:] = [piece.translate(_SCRIPTS[at % 3]).swapcase() for piece in pieces[at:]]
            case _:
                pieces[run] = [any_piece(chance, words)]
    return "".join(pieces)


def repeated(chance, text, words, longest):
    """With one run of it, or something new, said many times over. The lengths are just within the fields' limits."""
    pieces = _PIECE.findall(text)
    at = chance.randrange(len(pieces) + 1)
    run = "".join(pieces[at : at + chance.randint(1, 12)])
    unit = chance.choice([run, run, f"{text}, ", any_piece(chance, words), soup(chance, words, 2) + " "]) or " "
    room = chance.choice([longest, longest * 73 // 100, longest // 5, longest // 15]) - len(text)
    return "".join([*pieces[:at], unit * (room // len(unit)), *pieces[at:]])


def any_text(chance, examples, words, longest=LONGEST_MESSAGE):
    example, kind = chance.choice(examples), chance.random()
    if kind < 0.02:
        text = repeated(chance, example, words, longest)
    elif kind < 0.25:
        text = soup(chance, words, chance.randint(0, 8))
    elif kind < 0.35:
        text = mutated(chance, example + chance.choice([" ", ", ", "\n"]) + chance.choice(examples), words)
    else:
        text = mutated(chance, example, words)
    return text[:longest]
