"""A colour for each top-level type."""

import zlib

from rufes.ontology import top_level

_HUES = {"PER": 210, "ORG": 28, "GPE": 130, "LOC": 85, "FAC": 175, "VEH": 265, "WEA": 0, "LAW": 50, "IllHealth": 325}


def hue(type_name: str) -> int:
    top = top_level(type_name)
    return _HUES.get(top, zlib.crc32(top.encode()) % 360)
