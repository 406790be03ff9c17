"""The characters that symbol fonts draw in the places of others: in the Symbol font, "5 mg" shows as 5 μg."""

_SYMBOL = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\"$'*-@\\^~\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb0\xb1\xb2\xb3\xb4\xb5"
        "\xb6\xb7\xb8\xb9\xba\xbb\xbc\xc6\xc7\xc8\xce\xd2\xd3\xd4\xd6\xd7\xdb\xde\xe2\xe3\xe4\xe5\xf2",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∀∃∋∗−≅∴⊥∼′≤∞↔←↑→↓°±″≥×∝∂•÷≠≡≈…∅∩∪∈®©™√⋅⇔⇒®©™∑∫",
        strict=True,
    )
)
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": dict(zip("\xfb\xfc\xfd\xfeo\xa8qx\x9fl\xa7n\xdf\xe0\xe7\xe8JL", "✗✓☒☑☐☐☐☒•●▪■←→←→☺☹", strict=True)),
    "wingdings 2": dict(zip("OPQRST\xa3", "✗✓☒☑☒☒☐", strict=True)),
}
_PRIVATE = 0xF000  # Word may add this to each code.


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def shown(text: str, font: str) -> str:
    """A symbol that is not known here is U+FFFD, so that its absence shows."""
    known = _FONTS.get(font.lower(), {})
    codes = (chr(ord(c) - _PRIVATE) if 0 <= ord(c) - _PRIVATE <= 0xFF else c for c in text)
    return "".join(
        known.get(c, c if c == " " or c > "\xff" or (known is _SYMBOL and c.isascii()) else "\ufffd") for c in codes
    )
