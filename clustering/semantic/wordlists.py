"""General knowledge about words that make poor labels."""


def with_plurals(words: list[str]) -> frozenset[str]:
    return frozenset(
        form for word in words for form in (word, f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies")
    )


# Words near these in meaning describe a web page, not its subject, and fade out of the space.
PAGE_FURNITURE = """
welcome login official photos homepage website click online free wikipedia encyclopedia information news
reviews contact search download page links copyright browse latest find best blog
""".split()

# They say nothing alone, but can be part of a label: "Solar System".
VAGUE = with_plurals(
    """
ability access account activity addition advantage amount analysis answer application approach area article
aspect author background base basis beginning benefit bit body case category center centre change choice
collection comment community concept condition content context coverage data date definition description
detail development difference discussion effect element end entry example experience fact factor feature
field file focus form format function future goal group guide half help idea image impact index info
interest introduction issue item kind leader level life line list listing location lot material matter
meaning member method model name need note number object offer option order overview paper part people
percent period person picture piece place point post presence problem process product profile program
project provider purpose quality question range rate reason reference release report resource result role
section selection series service set side size solution sort source state status step stuff study subject
summary support system technique term text thing tip title tool topic total type unit update usage user
value variety version view way word work world big complete current different full general good great high
important international large leading little local long low main major national new old original popular
real right simple small special top various company corp corporation inc ltd llc co gmbh
""".split()
)

# No label holds these, unless they are part of a name.
EMPTY = with_plurals(
    """
today yesterday tomorrow tonight hour minute day week month year time january february april june july
august september october november december jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday
wednesday thursday friday saturday sunday am pm first second third last next three four five six seven eight
nine ten hundred thousand million billion home site web com org net html pdf faq wiki
""".split()
)

# Endings of verbs and oblique cases, for languages without a lexicon. A label's head noun has none.
NON_NOUN_ENDINGS = {
    "cs": "ých|ého|ému|ými|ním|ách|ech|ovat|uje|ují",
    "es": "mente|ando|iendo|aron|amos",
    "fr": "aient|èrent|ez",
    "it": "mente|ando|endo|iamo",
    "pl": "ych|ich|ego|emu|ej|ymi|ym|ami|ach|om|ów|owi|iem|ą|ę|[aeiyu]ć|uje|"
    "[aiy]ł[aoy]?|ąc[aey]?|esz|u|[ae]nia|[uy]wa",
    "pt": "mente|ando|endo|aram",
    "ru": "ых|их|ого|его|ому|ыми|ами|ах|ов|ом|ой|ую|ть|тся|ет|ют",
    "tr": "yor|[dt][ıiuü]r|m[ae]kt[ae]|[dt][ae]n|n[ıiuü]n|nd[ae]|[ae]r[ae]k|[ıiuü]l[ae]n|"
    "[ae]bilir|[ıiuü]n[ıiuüae]",
}

# An adjective may lead a label, but is none by itself.
ADJECTIVE_ENDINGS = {
    "cs": "ý|[kv]á|[kv]é",
    "pl": "[sc]k(?:i|a|ie)|ow[yae]|[lczjt]n[yae]|[ao]n[ye]",
    "ru": "ый|ий|ая|ое|ые",
    "tr": "s[ae]l|s[ıiuü]z|ki",
}
