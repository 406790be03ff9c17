"""A product's declared price, stock and rating. Shops often show these only by script."""

import re
from collections.abc import Iterator
from typing import Any

from quoth.conversion.html.metadata import Item
from quoth.document import one_line

_MAX_VALUE = 24


def missing_facts(items: list[Item], tags: dict[str, str], shown: str) -> str:
    """One line with those of the facts that `shown` lacks."""
    products = [item for item in items if "Product" in str(item.get("@type"))]
    if len({str(product.get("name")) for product in products}) > 1:  # A shelf has no price of its own.
        return ""
    offers = [offer for product in products for offer in _offers(product)] or [_tagged_offer(tags)]
    numbers = {_number(number) for number in re.findall(r"\d+(?:[.,]\d+)*", shown)}
    facts = []
    prices = sorted(
        {_declared_number(offer.get(key)) for offer in offers for key in ("price", "lowPrice", "highPrice")} - {0}
    )
    if prices and numbers.isdisjoint(prices):
        span = " to ".join(f"{price:.2f}".removesuffix(".00") for price in sorted({prices[0], prices[-1]}))
        facts.append(f"price {span} {_text(offers[0].get('priceCurrency'))}".strip())
    states = {_words(_text(offer.get("availability"), 80).rpartition("/")[2]) for offer in offers} - {""}
    if len(states) == 1 and (state := states.pop()) not in shown.lower():
        facts.append(state)
    rating = next((found for product in products if isinstance(found := product.get("aggregateRating"), dict)), {})
    if (value := _declared_number(rating.get("ratingValue"))) and round(value, 1) not in numbers:
        count = _text(rating.get("reviewCount") or rating.get("ratingCount"))
        facts.append(
            f"rated {value:.3g} of {_text(rating.get('bestRating')) or 5}{f' by {count} people' if count else ''}"
        )
    return f"Declared by the page: {'; '.join(facts)}." if facts else ""


def _offers(product: Item) -> Iterator[Item]:
    for variant in (product, *_listed(product.get("hasVariant"))):
        for offer in _listed(variant.get("offers")):
            yield offer if "price" in offer else {**next(iter(_listed(offer.get("priceSpecification"))), {}), **offer}


def _tagged_offer(tags: dict[str, str]) -> Item:
    names = {"price": "price:amount", "priceCurrency": "price:currency", "availability": "availability"}
    return {key: tags.get(f"product:{name}") or tags.get(f"og:{name}") for key, name in names.items()}


def _listed(value: Any) -> list[Item]:
    return [entry for entry in (value if isinstance(value, list) else [value]) if isinstance(entry, dict)]


def _text(value: Any, limit: int = _MAX_VALUE) -> str:
    return re.sub(r"[^\w.,/: ]", "", one_line(str(value), limit)) if isinstance(value, str | int | float) else ""


def _words(name: str) -> str:
    """`OutOfStock` as "out of stock"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_|(?<=^in)(?=stock)", " ", name).lower()


def _declared_number(value: Any) -> float:
    """schema.org has a point for the decimals, and nothing between the thousands. Not all shops heed that."""
    text = _text(value)
    return float(text) if re.fullmatch(r"\d+\.\d+", text) else _number(text)


def _number(text: str) -> float:
    """A last point or comma is a decimal one, unless three digits follow it."""
    found = re.search(r"(\d{1,12}(?:[.,]\d{3}(?!\d))*)(?:[.,](\d{1,12}))?", text)
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else 0
