"""Letters, case and words, alike on every host: MicroPython's string methods know only ASCII."""

from __future__ import annotations

DIGITS = "0123456789"
SPACES = "\x85\xa0\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# Latin, Greek, Cyrillic and Armenian capitals: the first and last of a run, then the first's
# small letter. Where that is the next character, capitals and small letters alternate.
CAPITALS = (
    "ÀÖà ØÞø ĀĮā ĲĶĳ ĹŇĺ ŊŶŋ ŸŸÿ ŹŽź ƏƏə ƠƤơ ƯƯư ǍǛǎ ǸȞǹ ΆΆά ΈΊέ ΌΌό ΎΏύ ΑΫα ЀЏѐ АЯа ҊҾҋ ӁӍӂ ӐԮӑ "
    "ԱՖա ḀẔḁ ẞẞß ẠỾạ ＡＺａ"
)
SMALL_LETTERS = {
    chr(code): chr(code + small - first)
    for first, last, small in [list(map(ord, run)) for run in CAPITALS.split()]
    for code in range(first, last + 1, 2 if small == first + 1 else 1)
}


def is_letter(c: str) -> bool:
    """Of an alphabet that puts spaces between its words."""
    return "a" <= c <= "z" or "A" <= c <= "Z" or "À" <= c < "\u0e00" or c in "ªµº"


def is_digits(text: str) -> bool:
    return bool(text) and not text.strip(DIGITS)


def lowered(text: str) -> str:
    """In lower case, and with plain spaces."""
    text = text.lower()
    if max(text + " ") < "\x80":
        return text
    letters = []
    for before, c, after in zip(" " + text, text, text[1:] + " "):
        is_last_sigma = c == "Σ" and is_letter(before) and not is_letter(after)
        letters.append("ς" if is_last_sigma else " " if c in SPACES else SMALL_LETTERS.get(c, c))
    return "".join(letters).replace("İ", "i\u0307")


def is_capitals(text: str) -> bool:
    return {lowered(c) != c for c in text if is_letter(c)} == {True}


def trimmed(text: str) -> str:
    text = text.strip()
    while text and (text[0] in SPACES or text[-1] in SPACES):
        text = (text[1:] if text[0] in SPACES else text[:-1]).strip()
    return text


def folded(text: str) -> str:
    """Without differences of case, spacing, a last full stop, or full-width letters."""
    text = "".join([chr(ord(c) - 0xFEE0) if "！" <= c <= "～" else c for c in trimmed(text)])
    return " ".join(lowered(text).rstrip(".").split())


def name_key(name: str | int) -> str:
    """The form under which names match, whatever their case and spacing.

    >>> name_key(" Sepal_Length ") == name_key("sepal  length") == name_key("SepalLength")
    True
    """
    key = ""
    for word in lowered(str(name)).replace("_", " ").split():
        key += " " + word if key and is_digits(key[-1] + word[0]) else word  # x_1_12, x_11_2
    return key


def tokens(text: str) -> list[str]:
    """In lower case: runs of letters or of digits, and single signs (£, a Chinese character)."""
    spaced, last = [], ""
    for c in lowered(text):
        kind = "letter" if is_letter(c) else "digit" if c in DIGITS else ""
        spaced.append(c if kind and kind == last else " " + c)
        last = kind
    return "".join(spaced).split()


def words_in(text: str) -> list[str]:
    """Each word once. Long numbers, which seldom recur, are known by their length alone."""
    return sorted({"#" * len(t) if len(t) > 3 and t[0] in DIGITS else t for t in tokens(text)})
