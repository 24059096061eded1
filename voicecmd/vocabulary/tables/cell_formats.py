"""What a spreadsheet shows for a value under a number format, such as 00042 for 42 under `00000`.

The codes are those of ECMA-376, part 1, section 18.8.31.
"""

import datetime
import functools
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

from voicecmd.errors import VoicecmdError

# Excel shows its built-in date formats as each machine's region prefers. ISO's order cannot be misread.
_REGIONAL = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<|>|=)(-?[0-9.]+)\]")
_DIGITS = ("0", "#", "?")
_SIGNIFICANT = 15  # Digits that a spreadsheet keeps.
_Moment = datetime.datetime | datetime.date | datetime.time


def shown(value: object, number_format: str) -> str:
    """Return a cell's text, or raise if its format is one that cannot be followed."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.{_SIGNIFICANT}g}" if isinstance(value, float) else value), number_format)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        clock = f"{minutes // 60}:{minutes % 60:02}"
        return f"{clock}:{seconds:02}" if "s" in number_format else clock
    if isinstance(value, _Moment):
        return _moment(value, _sections(_REGIONAL.get(number_format, number_format))[0])
    return "" if value is None else str(value)


@functools.lru_cache(maxsize=1000)
def _sections(number_format: str) -> list[list[str]]:
    """Return the tokens of each section: for positive numbers, negative ones, and zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency and a region, as in [$€-407].
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:], "_": " "}.get(token[0], "")


def _holds(section: list[str], number: Decimal) -> bool:
    """Tell whether a number meets a section's condition, such as `[<=9999999]`, if it has one."""
    for condition in filter(None, map(_CONDITION.fullmatch, section)):
        limit = Decimal(condition[2])
        relation = "=" if number == limit else "<" if number < limit else ">"
        return relation in condition[1]
    return True


def _number(number: Decimal, number_format: str) -> str:
    sections = _sections(number_format)
    if _CONDITION.search(number_format):
        tokens = next((section for section in sections if _holds(section, number)), ["General"])
    elif number < 0 and len(sections) > 1 and "@" not in sections[1]:
        return _unsigned(-number, sections[1])
    else:
        tokens = sections[2] if number == 0 and len(sections) > 2 else sections[0]
    return ("-" if number < 0 else "") + _unsigned(abs(number), tokens)


def _unsigned(number: Decimal, tokens: list[str]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        general = f"{number:f}"
        return "".join(general if token.lower() in ("general", "@") else _literal(token) for token in tokens)
    if ("/" in tokens and "?" in tokens) or any(re.match("e[+-]", token, re.IGNORECASE) for token in tokens):
        raise VoicecmdError(f"its number format, {''.join(tokens)}, cannot be read; store it as text")

    is_grouped = "," in tokens[places[0] : places[-1]]
    scalings = len(re.findall("^,*", "".join(tokens[places[-1] + 1 :]))[0])  # Each trailing comma is a thousand.
    number = number * 100 ** tokens.count("%") / 1000**scalings
    tokens = [token for token in tokens if token != ","]
    point = tokens.index(".") if "." in tokens else len(tokens)
    decimals = sum(token in _DIGITS for token in tokens[point:])
    with localcontext(rounding=ROUND_HALF_UP):
        whole, _, fraction = f"{number:.{decimals}f}".partition(".")
    return _whole_part(whole.lstrip("0"), tokens[:point], is_grouped=is_grouped) + _fraction(fraction, tokens[point:])


def _whole_part(digits: str, tokens: list[str], *, is_grouped: bool) -> str:
    """Fill the digit places from the right. The leftmost takes all the digits that remain."""
    digits = digits.zfill(tokens.count("0"))
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if is_grouped:
        digits = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits)
    pieces = ["" if token in _DIGITS else _literal(token) for token in tokens]
    if not places:
        return "".join(pieces) + digits
    for place in reversed(places[1:]):
        pieces[place] = digits[-1:]
        digits = digits[:-1]
    pieces[places[0]] = digits
    return "".join(pieces)


def _fraction(digits: str, tokens: list[str]) -> str:
    remaining = iter(digits.rstrip("0").ljust(tokens.count("0"), "0"))
    return "".join(next(remaining, "") if token in _DIGITS else _literal(token) for token in tokens)


def _moment(value: _Moment, tokens: list[str]) -> str:
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
    elif not isinstance(value, datetime.datetime):
        value = datetime.datetime.combine(value, datetime.time())
    codes = [token.lower() for token in tokens]
    hour = (value.hour % 12 or 12) if "am/pm" in codes else value.hour
    numbers = {"d": value.day, "m": value.month, "h": hour, "s": value.second}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}
    fields = [index for index, code in enumerate(codes) if code[0] in "ymdhs"]
    pieces = [
        f"{value:{names[code]}}" if code in names else _literal(token)
        for code, token in zip(codes, tokens, strict=True)
    ]
    for order, index in enumerate(fields):
        code = codes[index]
        if code in names or code[0] == "y":
            continue
        after_hour = order > 0 and codes[fields[order - 1]][0] == "h"
        before_second = order + 1 < len(fields) and codes[fields[order + 1]][0] == "s"
        is_minute = code[0] == "m" and (after_hour or before_second)
        pieces[index] = f"{value.minute if is_minute else numbers[code[0]]:0{min(len(code), 2)}}"
    return "".join(pieces)
