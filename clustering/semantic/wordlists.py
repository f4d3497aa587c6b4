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

# The stop words that may stand inside a label, as in "Chamber of Commerce". Any language has these.
JOINERS = frozenset("of the and & de di da del i ve und et y и の".split())
OWN_JOINERS = {
    "ca": "dels la les per",
    "cs": "a",
    "da": "og",
    "de": "der des für",
    "el": "και του της των",
    "es": "la las los en",
    "fi": "ja",
    "fr": "du des à au aux en la",
    "gl": "do dos das e",
    "hi": "का की के और",
    "hu": "és",
    "id": "dan",
    "it": "della dello dei degli delle e",
    "nl": "van en",
    "no": "og",
    "pt": "do dos das e em",
    "ro": "și şi",
    "sk": "a",
    "sv": "och",
    "th": "การ ความ ทาง",
    "uk": "і та",
    "ur": "کا کی کے",
    "zh": "与 和",
}

# Between an article and the end of its phrase stands a noun, whatever else the word can be.
ARTICLES = {
    "ca": "el la els les un una del al dels",
    "da": "en et",
    "el": "ο η το οι τα του της των την τον",
    "es": "el la los las un una del su sus",
    "fr": "le la les un une du des au aux sa son ses",
    "gl": "o os as un unha do da dos das",
    "it": "il lo la i gli le un una del della dei delle al alla nel nella",
    "nl": "de het een",
    "no": "en et",
    "pt": "o os as um uma do da dos das no na nos nas ao",
    "sv": "en ett",
}

# In languages without endings, what follows one of these is a verb or an adjective.
VERB_MARKERS = {
    "id": "akan telah sudah sedang tidak sangat dapat bisa harus",
    "km": "បាន នឹង មិន",
    "lo": "ຈະ ໄດ້ ບໍ່",
    "ms": "akan telah sudah sedang tidak sangat dapat boleh",
    "th": "จะ ได้ ไม่ ต้อง สามารถ ถูก กำลัง ควร อาจ เคย ที่ อย่าง",
    "vi": "đã sẽ đang không được rất bị phải",
}

# And what follows one of these is a noun.
NOUN_MARKERS = {
    "km": "នៃ របស់ ក្នុង ពី ការ",
    "lo": "ຂອງ ໃນ ຈາກ ກັບ ການ ຄວາມ",
    "th": "ของ ใน จาก กับ การ ความ นัก มี เป็น สำหรับ บน",
}
