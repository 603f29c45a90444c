AWKWARD = ["D'Arcy", 'Jürgen "Red", Jr.', "<b>Orc</b> & Co | 2", "=1+1", "W" * 120, "1. *x* [a](b) `c` \\ #", "- 竜"]
