"""The table that the examples use."""

from id3ref.values import Value

_WEATHER = """\
outlook  temperature humidity windy play
sunny    hot         high     FALSE no
sunny    hot         high     TRUE  no
overcast hot         high     FALSE yes
rainy    mild        high     FALSE yes
rainy    cool        normal   FALSE yes
rainy    cool        normal   TRUE  no
overcast cool        normal   TRUE  yes
rainy    mild        normal   FALSE yes
sunny    mild        normal   TRUE  yes
overcast mild        high     TRUE  yes
overcast hot         normal   FALSE yes
rainy    mild        high     TRUE  no
sunny    mild        high     FALSE no
sunny    cool        normal   FALSE yes"""


def weather() -> list[dict[str, Value]]:
    """Fourteen mornings, and whether a game was played (Quinlan, 1986).

    >>> weather()[0]
    {'outlook': 'sunny', 'temperature': 'hot', 'humidity': 'high', 'windy': 'FALSE', 'play': 'no'}
    """
    names, *rows = map(str.split, _WEATHER.splitlines())
    return [dict(zip(names, row)) for row in rows]
