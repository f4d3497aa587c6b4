"""Function words of each language."""

from functools import cache

import stopwordsiso

# The usual English lists hold "information", "computer" and "value", which ruins labels.
ENGLISH = """
a about above according across after again against ago all almost along already also although always am
among an and another any anyone anything are aren't around as at away be became because become becomes
been before behind being below between beyond both but by can can't cannot could couldn't did didn't do
does doesn't doing don't done down during e.g each either else etc even ever every everyone everything few
for from further get gets getting got had hadn't has hasn't have haven't having he her here hers herself
him himself his how however i i.e if in include included includes including instead into is isn't it its
itself just least less let many may me might more most much must my myself near neither never no nor not
nothing now of off often on once one only onto or other others our ours ourselves out over own per perhaps
please quite rather really said same say says several shall she should shouldn't since so some someone
something sometimes still such than that the their theirs them themselves then there therefore these they
this those though through throughout thus to too toward towards two under unless until up upon us use used
uses using usually versus very via vs was wasn't we well were weren't what whatever when whenever where
whereas whether which while who whom whose why will with within without won't would wouldn't yes yet you
your yours yourself
"""

# Where stopwordsiso has no list or too short a one.
ADDED = {
    "et": "aga ehk ja ka kas kes kui kuid mis ning nii oli oma on selle seda see või üle ole ei mida kus",
    "hy": "և է են որ այս այդ իր մեջ համար հետ նաև կամ մի էր ու թե",
    "ne": "र छ छन् हो पनि यो त्यो को का की मा ले लाई बाट एक गर्न गरेको भएको थियो लागि तथा भने हुन्छ रहेको",
    "pl": "poprzez wobec wokół wzdłuż spośród pomiędzy oprócz zamiast dzięki przeciw wewnątrz sprzed spod",
    "sr": "и у је се на да су за од са из не који која које као али што по до био била или ће овај због",
    "ta": "ஒரு மற்றும் இது அது இந்த அந்த என்று என்ற என உள்ள மேலும் அல்லது ஆகும் போது வேண்டும் மிகவும்",
    "yi": "דער די דאָס און איז אין פֿון פון מיט אויף צו ניט נישט אַ אַן ער זי עס זיך האָט פֿאַר וואָס",
}
BORROWED = {"sr": "hr"}  # Serbian in Latin letters shares its function words with Croatian.

# English is quoted in every language, and these mean nothing else in any.
UNIVERSAL = frozenset(["the", "of", "and", "for", "with", "www", "&"])


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "en":
        return frozenset(ENGLISH.split())
    listed = stopwordsiso.stopwords(BORROWED.get(language, language))
    if language == "pl":  # It is often typed without its special letters.
        listed |= {word.translate(str.maketrans("ąćęłńóśźż", "acelnoszz")) for word in listed}
    return frozenset([*listed, *ADDED.get(language, "").split()])
