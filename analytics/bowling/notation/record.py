"""The text of a bowling game's record: the settings, then each rack's cards and plays."""

import base64
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from analytics.bowling.game.cards import card_names
from analytics.bowling.game.rack import Rack
from analytics.bowling.game.rules import Rules
from analytics.bowling.notation.cards import step_text
from analytics.coach.record import Fields, Record, RecordLine, write_record
from analytics.errors import NotationError
from analytics.support.options import options_of

_SWITCH_KEYS = {switch.name: switch.key for switch in options_of(Rules)}
_RACK_KEYS = ("frame", "pins", "tops", "piles", "plays")
_FRAME_HEADING = re.compile(r"frame\s*([0-9]+)\s*[:.]?\s*(.*)", re.IGNORECASE)
_LONGEST_SIZES = 5  # digits, with room for a slip such as 10,0,0
_BYTES = 3  # of a number in the value table: four characters of base 64


def write_game(
    rules: Rules, seed: int | None, target: int | None, values: Sequence[int], racks: Sequence[Rack]
) -> str:
    switches = [(_SWITCH_KEYS[name], value) for name, value in rules.changes.items()]
    settings = [("rules", rules.preset), *switches, ("seed", seed), ("target", target)]
    settings.append(("values", _pack_values(values, rules)))
    sections = (_rack_fields(frame, rack, seed) for frame, rack in enumerate(racks, 1))
    return write_record("bowling", settings, *sections)


def _rack_fields(frame: int, rack: Rack, seed: int | None) -> Fields:
    """A seed's face-down cards are never written. Piles that a person typed are kept."""
    yield "frame", frame
    yield "pins", card_names(rack.first.pins)
    if seed is None and rack.deal:
        yield "piles", " / ".join(map(card_names, rack.deal.piles))
    else:
        yield "tops", card_names(rack.first.tops)
    yield "plays", " ".join(map(step_text, rack.steps))


def read_rules(record: Record) -> Rules:
    record.allow(dict.fromkeys(("rules", *_SWITCH_KEYS.values(), "seed", "target", "values", *_RACK_KEYS)))
    settings = Record(tuple(entry for entry in record.entries if not _is_of_a_rack(entry)))
    return settings.options(record.read("rules", Rules.of) or Rules())


def _is_of_a_rack(entry: RecordLine) -> bool:
    """The key "piles" gives a rack's ten cards, or else the three sizes that the rules set."""
    if entry.key == "piles":
        return sum(map(str.isalnum, entry.value)) > _LONGEST_SIZES
    return entry.key in ("", *_RACK_KEYS)


def rack_entries(record: Record) -> Iterator[RecordLine]:
    for entry in record.entries:
        if not entry.key and (heading := _FRAME_HEADING.fullmatch(entry.value)):
            yield replace(entry, key="frame", value=heading[1])
            entry = replace(entry, value=heading[2])
        if _is_of_a_rack(entry) and entry.value:
            yield entry


def _check_bytes(data: bytes, rules: Rules) -> bytes:
    """They tie a table to its rules, and show a slip of the editor. The format fixes which bytes count."""
    piles = rules.changes.get("piles", ())
    back_row = [True] if rules.back_row else []
    switches = bytes([rules.balls, rules.middle_pin, rules.touch + rules.touch_all, *piles, *back_row])
    return zlib.crc32(data + switches).to_bytes(4)[:_BYTES]


def _pack_values(values: Sequence[int], rules: Rules) -> str:
    data = b"".join(number.to_bytes(_BYTES) for number in values)
    return base64.urlsafe_b64encode(data + _check_bytes(data, rules)).decode()


def unpack_values(text: str, rules: Rules) -> list[int]:
    try:
        packed = base64.urlsafe_b64decode(text)
    except ValueError:
        packed = b""
    data, check = packed[:-_BYTES], packed[-_BYTES:]
    if check != _check_bytes(data, rules):
        raise NotationError(
            "The value table is damaged, or is for other rules; delete this line to use today's table."
        )
    return [int.from_bytes(data[at : at + _BYTES]) for at in range(0, len(data), _BYTES)]
