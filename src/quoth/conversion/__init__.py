"""Bytes to `Document`, with no network. `formats` tells what the bytes are, and one module reads each format."""

from quoth.conversion.converter import Converter, convert
from quoth.conversion.formats import SizeLimit, size_limit

__all__ = ["Converter", "SizeLimit", "convert", "size_limit"]
