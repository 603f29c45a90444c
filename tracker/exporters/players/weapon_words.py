"""What the players call a foe's weapon. Its name on the sheet is the GM's, and may give something away."""

import re

# The longer names come before the shorter ones that they hold.
_WEAPONS = """
    assault rifle, sniper rifle, submachine gun, machine gun, machine pistol, grenade launcher, missile launcher,
    heavy stubber, morning star, battle axe, great axe, two-handed sword, hand cannon, hand weapon, shock maul,
    chainsword, chainaxe, lasgun, laspistol, autogun, autopistol, boltgun, bolter, flamer, shotgun, blunderbuss,
    musket, carbine, revolver, pistol, rifle, cannon, grenade, bomb, crossbow, longbow, shortbow, bow, sling, javelin,
    dart, net, whip, flail, halberd, glaive, pike, lance, spear, trident, scythe, quarterstaff, staff, broadsword,
    longsword, greatsword, shortsword, rapier, sabre, saber, scimitar, cutlass, sword, blade, dagger, knife, cleaver,
    hatchet, axe, pick, warhammer, hammer, maul, mace, club, cudgel, baton, shield, bayonet, gun
"""
_BODY = {
    "fangs?": "fangs",
    "jaws?": "jaws",
    "bite|teeth": "teeth",
    "talons?": "talons",
    "claws?": "claws",
    "horns?|gore": "horns",
    "tusks?": "tusks",
    "sting(?:er)?": "a sting",
    "tail": "a tail",
    "tentacles?": "tentacles",
    "hoo(?:f|ves)": "hooves",
    "kick": "a kick",
    "punch|fists?|unarmed|bare hands": "bare hands",
}
# What a reader or a sheet calls a weapon that has no name.
_NO_WEAPONS_NAME = re.compile(r"(?:new )?(?:attack|weapon)(?: \d+)?", re.IGNORECASE)
# Words that say which sort it is, and so make no proper name of “Short Bow”.
_SORTS = re.compile(
    r"^(?:(?:short|long|small|medium|large|light|heavy|regular|composite|throwing|thrusting|bastard|auto|hunting) )+"
)
_NOUNS = [each.strip() for each in _WEAPONS.split(",")]


def common_word(name: str) -> str:
    """Such as “a sword” for “Sword of the Traitor Duke”. Nothing if the name holds no word that we know."""
    name = name.casefold()
    if noun := next((each for each in _NOUNS if re.search(rf"{re.escape(each)}s?\b", name)), None):
        return _with_article(noun)
    return _part_of_the_body(name)


def own_name(name: str) -> str:
    """For the party's weapons, whose names the players know."""
    name = re.sub(r"\s*\(.*", "", name)
    if _NO_WEAPONS_NAME.fullmatch(name):
        return ""
    natural = _part_of_the_body(name.casefold()) if len(name.split()) == 1 else ""
    ordinary = name[1:].islower() or _SORTS.sub("", name.lower()) in _NOUNS
    return natural or (_with_article(name.lower() if ordinary else name) if name else "")


def _part_of_the_body(name: str) -> str:
    return next((words for pattern, words in _BODY.items() if re.search(rf"\b(?:{pattern})\b", name)), "")


def _with_article(noun: str) -> str:
    if noun.endswith("s") and not noun.endswith("ss"):
        return noun
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
